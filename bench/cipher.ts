// Our Blowfish against OpenSSL's. Run it with `node --openssl-legacy-provider dist/bench/cipher.js`.
import { createCipheriv, getCiphers, randomBytes, randomFillSync } from 'node:crypto';
import { FRAME_HEADER_BYTES, KEY_BYTES, paddedSize } from '../src/protocols/aupacket/codec/frames.ts';
import { Sealer } from '../src/protocols/aupacket/codec/sealer.ts';
import { readUint32 } from '../src/protocols/common/codec/bytes.ts';
import { type Flushes, fieldFlushes } from './field-flushes.ts';
import { percentile } from './report.ts';

const KEYS = 5_000;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 15;

const keys = Array.from({ length: KEYS }, () => randomBytes(KEY_BYTES));

/** Encrypts each write with the next key in turn, and passes each result to `inspect`. */
type Contender = (inspect?: (sealed: Uint8Array) => void) => void;

/** Our side also gathers and frames the packets, as it does in a shard. */
function ours(ticks: readonly Flushes[]): Contender {
  const sealer = new Sealer();
  const slots = keys.map((key) => sealer.addKey(key));
  return (inspect) => {
    let turn = 0;
    for (const { packets, queue, writes } of ticks) {
      sealer.stage(packets, queue);
      for (const { first, count, bytes } of writes) {
        const sealed = sealer.seal(slots[turn++ % KEYS], first, count, bytes, 1);
        inspect?.(sealed);
      }
    }
  };
}

/** OpenSSL's side only encrypts: each write is already contiguous and in OpenSSL's byte order, and is not framed. */
function openssl(ticks: readonly Flushes[]): Contender {
  const ciphers = keys.map((key) => createCipheriv('bf-ecb', key, null).setAutoPadding(false));
  const plainTexts = ticks.flatMap(({ packets, queue, writes }) =>
    writes.map(({ first, count }) => {
      const pieces = Array.from(queue.subarray(first, first + count), (offset) => packetAt(packets, offset));
      return Buffer.concat(pieces).swap32();
    }),
  );
  return (inspect) => {
    for (let turn = 0; turn < plainTexts.length; turn++) {
      const sealed = ciphers[turn % KEYS].update(plainTexts[turn]);
      inspect?.(sealed);
    }
  };
}

function packetAt(packets: Uint8Array, offset: number): Uint8Array {
  return packets.subarray(offset, offset + paddedSize(readUint32(packets, offset + 1)));
}

/** Writes of the same sizes with no repeated bytes, which is our cipher's worst case. */
function scrambled({ packets, queue, writes }: Flushes): Flushes {
  const noise = randomFillSync(new Uint8Array(packets.length));
  for (const offset of queue) noise.set(packets.subarray(offset + 1, offset + 5), offset + 1);
  return { packets: noise, queue, writes };
}

function checkAgreement(sealOurs: Contender, sealTheirs: Contender): void {
  const expected: Buffer[] = [];
  sealTheirs((sealed) => expected.push(Buffer.from(sealed).swap32()));
  let turn = 0;
  sealOurs((frames) => {
    const pieces: Uint8Array[] = [];
    for (let at = 0, end = 0; at < frames.length; at = end) {
      end = at + readUint32(frames, at + 1);
      pieces.push(frames.subarray(at + FRAME_HEADER_BYTES, end - 1));
    }
    if (!expected[turn++].equals(Buffer.concat(pieces))) throw new Error(`the ciphers disagree on write ${turn}`);
  });
}

function race(label: string, ticks: readonly Flushes[]): void {
  const writes = ticks.flatMap((tick) => tick.writes);
  const bytes = writes.reduce((sum, write) => sum + write.bytes, 0);
  const [sealOurs, sealTheirs] = [ours(ticks), openssl(ticks)];
  const megabytesPerSecond = (seal: Contender): number => {
    const startedAt = performance.now();
    seal();
    return bytes / 1_000 / (performance.now() - startedAt);
  };
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () => [sealOurs, sealTheirs].map(megabytesPerSecond));
  checkAgreement(sealOurs, sealTheirs);

  const measured = rounds.slice(WARM_UP_ROUNDS);
  const speed = (side: number): string =>
    percentile(
      measured.map((round) => round[side]),
      50,
    ).toFixed(0);
  const ratios = measured.map(([our, their]) => our / their);
  const [min, median, max] = [1, 50, 100].map((rank) => percentile(ratios, rank).toFixed(2));
  console.log(`${label}: ${writes.length} writes of ${Math.round(bytes / writes.length)} bytes, ${KEYS} keys`);
  console.log(`  aushard ${speed(0)} MB/s, OpenSSL ${speed(1)} MB/s: ${median} times (${min} to ${max})`);
}

if (getCiphers().includes('bf-ecb')) {
  const ticks = await fieldFlushes();
  race('field traffic', ticks);
  race('random bytes', ticks.map(scrambled));
} else {
  console.error('error: OpenSSL offers no Blowfish; run node with --openssl-legacy-provider');
  process.exitCode = 1;
}
