const ROUNDS = 16;
const SUBKEYS = ROUNDS + 2;
/** A key schedule is the 18 subkeys, then four S-boxes of 256 words. */
export const SCHEDULE_WORDS = SUBKEYS + 4 * 256;
export const BLOCK_BYTES = 8;

function scaledArctanOfInverse(x: bigint, scale: bigint): bigint {
  let sum = 0n;
  for (let power = scale / x, n = 1n; power !== 0n; power /= -x * x, n += 2n) sum += power / n;
  return sum;
}

let piWords: Int32Array | undefined;

/** The schedule before any key: the fractional hex digits of π, by Machin's formula. */
export function initialSchedule(): Int32Array {
  if (!piWords) {
    const guardWords = 2;
    const scale = 1n << BigInt(32 * (SCHEDULE_WORDS + guardWords));
    const pi = 16n * scaledArctanOfInverse(5n, scale) - 4n * scaledArctanOfInverse(239n, scale);
    const digits = pi.toString(16).slice(1);
    piWords = new Int32Array(SCHEDULE_WORDS).map((_, i) => Number.parseInt(digits.slice(i * 8, i * 8 + 8), 16));
  }
  return piWords;
}

/** A readable Blowfish (ECB, little-endian words), for clients and for testing the WebAssembly one. */
export class Blowfish {
  private readonly schedule = initialSchedule().slice();

  constructor(key: Uint8Array) {
    for (let at = 0; at < SUBKEYS * 4; at++) this.schedule[at >> 2] ^= key[at % key.length] << (24 - 8 * (at & 3));

    const block = new DataView(new ArrayBuffer(BLOCK_BYTES));
    for (let word = 0; word < SCHEDULE_WORDS; word += 2) {
      this.runBlock(block, 0, 0, 1);
      this.schedule[word] = block.getInt32(0, true);
      this.schedule[word + 1] = block.getInt32(4, true);
    }
  }

  /** In place; the length must be a multiple of 8. */
  encrypt(data: Uint8Array): void {
    this.runBlocks(data, 0, 1);
  }

  decrypt(data: Uint8Array): void {
    this.runBlocks(data, SUBKEYS - 1, -1);
  }

  private runBlocks(data: Uint8Array, firstSubkey: number, step: number): void {
    const view = new DataView(data.buffer, data.byteOffset, data.length);
    for (let offset = 0; offset < data.length; offset += BLOCK_BYTES) this.runBlock(view, offset, firstSubkey, step);
  }

  private runBlock(view: DataView, offset: number, firstSubkey: number, step: number): void {
    const { schedule } = this;
    let left = view.getInt32(offset, true) ^ schedule[firstSubkey];
    let right = view.getInt32(offset + 4, true);
    for (let round = 1; round <= ROUNDS; round += 2) {
      right ^= this.mix(left) ^ schedule[firstSubkey + round * step];
      left ^= this.mix(right) ^ schedule[firstSubkey + (round + 1) * step];
    }
    view.setInt32(offset, right ^ schedule[firstSubkey + (ROUNDS + 1) * step], true);
    view.setInt32(offset + 4, left, true);
  }

  private mix(word: number): number {
    const { schedule } = this;
    const a = schedule[SUBKEYS + (word >>> 24)];
    const b = schedule[SUBKEYS + 256 + ((word >>> 16) & 0xff)];
    const c = schedule[SUBKEYS + 512 + ((word >>> 8) & 0xff)];
    const d = schedule[SUBKEYS + 768 + (word & 0xff)];
    return (((a + b) ^ c) + d) | 0;
  }
}
