import { PrefixViews } from '../../../base/prefix-views.ts';
import { BLOCK_BYTES, initialSchedule } from '../../common/codec/blowfish.ts';
import { readUint32 } from '../../common/codec/bytes.ts';
import { CommonBlocks } from './common-blocks.ts';
import { FORMAT_32, FORMAT_64, type Format, readSize } from './formats.ts';
import { SEALER_WASM } from './sealer.generated.ts';

interface SealerExports {
  scheduleKey(slot: number, key: number, keyBytes: number): void;
  decrypt(slot: number, data: number, bytes: number): void;
  indexCommon(): void;
  sealCommon(slot: number, pending: number): void;
  seal(
    slot: number,
    packets: number,
    queue: number,
    count: number,
    counter: number,
    pending: number,
    out: number,
    knowsCommon: boolean,
  ): number;
  seal32(...parameters: [...Parameters<SealerExports['seal']>, tick: number]): number;
}

const PAGE_BYTES = 65_536;
const MAX_COMMON = 128;
/** A schedule and its sealed common blocks, in whole cache lines. */
const SLOT_BYTES = 82 * 64;
/** The offset, in a slot's spare bytes, of the version of the common blocks that the slot has encrypted. */
const EDITION = SLOT_BYTES - 4;
/** Enough for nearly any flush. Larger results go to the work area. */
const OUTPUT_BYTES = 16_384;
/** The slot in use and the scratch for its rounds come first, and then the common blocks and their index. */
const COMMON = SLOT_BYTES + 64 * 64;
const OUTPUT = COMMON + MAX_COMMON * BLOCK_BYTES + 4_096;
/** Limits how many keys re-encrypt a new list of common blocks per batch, so that no one tick is slow. */
const MAX_UPDATES_PER_STAGE = 100;
const PENDING_SPARE_BYTES = 32;

const alignUp = (bytes: number): number => Math.ceil(bytes / 64) * 64;

/**
 * The server's cipher: Blowfish and framing in WebAssembly, for any number of keys.
 *
 * Its memory holds the schedule in use, an output area, the key slots, and then a work area.
 * Every method but `seal`, `seal32` and `stagedPacket` overwrites what `stage` put there.
 */
export class Sealer {
  private readonly memory = new WebAssembly.Memory({ initial: 1 });
  private readonly wasm: SealerExports;
  private heap = new Uint8Array(this.memory.buffer);
  private words = new Int32Array(this.memory.buffer);
  private output = new PrefixViews(this.heap.subarray(OUTPUT));
  /** Computed at start-up, because it would stall the tick of the first connection. */
  private readonly unkeyed = new Uint8Array(initialSchedule().buffer);
  private readonly freeSlots: number[] = [];
  private workArea = OUTPUT + OUTPUT_BYTES;
  private queue = 0;
  private scratch = 0;
  private readonly common = new CommonBlocks(MAX_COMMON);
  private edition = 0;
  private updatesLeft = 0;

  constructor() {
    const instance = new WebAssembly.Instance(new WebAssembly.Module(SEALER_WASM), { env: { memory: this.memory } });
    this.wasm = instance.exports as unknown as SealerExports;
  }

  /** Runs the key schedule, and returns the key's slot. */
  addKey(key: Uint8Array): number {
    let slot = this.freeSlots.pop();
    if (slot === undefined) {
      slot = this.workArea;
      this.workArea += SLOT_BYTES;
    }
    this.put(key, this.workArea);
    this.heap.set(this.unkeyed, 0);
    this.wasm.scheduleKey(slot, this.workArea, key.length);
    this.words[(slot + EDITION) >>> 2] = 0;
    return slot;
  }

  removeKey(slot: number): void {
    this.freeSlots.push(slot);
  }

  /** The length must be a multiple of 8. */
  decryptInPlace(slot: number, data: Uint8Array): Uint8Array {
    const at = data.length <= OUTPUT_BYTES ? OUTPUT : this.workArea;
    this.put(data, at);
    this.wasm.decrypt(slot, at, data.length);
    data.set(this.view(at, data.length));
    return data;
  }

  /** Copies in whole packets, each zero-padded to 8 bytes, and a queue of offsets into them. */
  stage(packets: Uint8Array, queue: Int32Array): void {
    this.queue = this.workArea + alignUp(packets.length);
    this.scratch = this.queue + alignUp(queue.byteLength);
    this.put(new Uint8Array(queue.buffer, queue.byteOffset, queue.byteLength), this.queue);
    this.heap.set(packets, this.workArea);
    this.updatesLeft = MAX_UPDATES_PER_STAGE;
    if (!this.common.watch(packets, queue)) return;
    this.heap.set(new Uint8Array(this.common.blocks.buffer), COMMON);
    this.wasm.indexCommon();
    this.edition++;
  }

  /** The packet at that place in the staged queue, in clear. */
  stagedPacket(index: number, format: Format): Uint8Array {
    const start = this.workArea + readUint32(this.heap, this.queue + index * 4);
    return this.heap.subarray(start, start + readSize(this.heap, start + 1, format));
  }

  /** Returns frames for `count` staged packets, which fill `paddedBytes`. Valid until the next call. */
  seal(slot: number, first: number, count: number, paddedBytes: number, counter: number): Uint8Array {
    const out = this.roomFor(paddedBytes, count * FORMAT_64.frameOverhead);
    const knowsCommon = this.knowsCommon(slot);
    const queue = this.queue + first * 4;
    return this.view(out, this.wasm.seal(slot, this.workArea, queue, count, counter, this.scratch, out, knowsCommon));
  }

  /** Like `seal`, for a 32-bit client. Each packet gets `tick` as its timestamp. */
  seal32(slot: number, first: number, count: number, paddedBytes: number, counter: number, tick: number): Uint8Array {
    const { scratch, wasm, workArea } = this;
    const out = this.roomFor(paddedBytes, count * FORMAT_32.frameOverhead);
    const knowsCommon = this.knowsCommon(slot);
    const queue = this.queue + first * 4;
    return this.view(out, wasm.seal32(slot, workArea, queue, count, counter, scratch, out, knowsCommon, tick));
  }

  /** Reserves memory for the frames, and returns its address. */
  private roomFor(paddedBytes: number, overhead: number): number {
    const size = paddedBytes + overhead;
    const pendingEnd = this.scratch + (paddedBytes / BLOCK_BYTES) * 4 + PENDING_SPARE_BYTES;
    this.ensure(pendingEnd + size);
    return size <= OUTPUT_BYTES ? OUTPUT : pendingEnd;
  }

  private knowsCommon(slot: number): boolean {
    return this.words[(slot + EDITION) >>> 2] === this.edition || this.update(slot);
  }

  /** Encrypts the current common blocks with the slot's key. Returns false if this batch's quota is used up. */
  private update(slot: number): boolean {
    if (this.updatesLeft-- <= 0) return false;
    this.wasm.sealCommon(slot, OUTPUT);
    this.words[(slot + EDITION) >>> 2] = this.edition;
    return true;
  }

  private view(address: number, length: number): Uint8Array {
    return address === OUTPUT ? this.output.first(length) : this.heap.subarray(address, address + length);
  }

  private put(bytes: Uint8Array, address: number): void {
    this.ensure(address + bytes.length);
    this.heap.set(bytes, address);
  }

  private ensure(bytes: number): void {
    if (bytes <= this.heap.length) return;
    // Grow by 50%, because growing is slow and untouched pages cost nothing.
    this.memory.grow(Math.ceil((bytes * 1.5 - this.heap.length) / PAGE_BYTES));
    this.heap = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
    this.output = new PrefixViews(this.heap.subarray(OUTPUT));
  }
}
