import { BLOCK_BYTES } from '../../common/codec/blowfish.ts';

/** A prime, so that sampling does not align with any pattern in the traffic. */
const PACKETS_BETWEEN_SAMPLES = 61;
const MAX_SAMPLES_AT_ONCE = 32;
const MAX_BLOCKS_PER_PACKET = 128;
const BLOCKS_PER_RANKING = 16_384;
/** Every key must re-encrypt a new list, so it has to cover this much more of the traffic than the old one. */
const MIN_GAIN = 0.04;

/** Samples the traffic for its most frequent 8-byte blocks, such as headers, so that their ciphertext can be cached. */
export class CommonBlocks {
  /** Most frequent first, after the zero block. */
  readonly blocks: BigUint64Array;
  /** Off the heap, where they would outlive young collections and bring on full ones. */
  private readonly samples = new BigUint64Array(BLOCKS_PER_RANKING);
  private sampled = 0;
  private nextSample = 0;

  constructor(capacity: number) {
    this.blocks = new BigUint64Array(capacity);
  }

  /** `queue` holds offsets in `packets`. Returns true if `blocks` has changed. */
  watch(packets: Uint8Array, queue: Int32Array): boolean {
    const stride = Math.max(PACKETS_BETWEEN_SAMPLES, Math.ceil(queue.length / MAX_SAMPLES_AT_ONCE));
    for (; this.nextSample < queue.length; this.nextSample += stride) this.sample(packets, queue[this.nextSample]);
    this.nextSample -= queue.length;
    return this.sampled >= BLOCKS_PER_RANKING && this.rank();
  }

  private sample(packets: Uint8Array, offset: number): void {
    const view = new DataView(packets.buffer, packets.byteOffset + offset);
    // Both dialects keep the low 16 bits of the size here. Another protocol's packet may have any value, hence the
    // limits.
    const size = Math.min(view.getUint16(1, true), view.byteLength, MAX_BLOCKS_PER_PACKET * BLOCK_BYTES);
    for (let at = 0; at < size && this.sampled < BLOCKS_PER_RANKING; at += BLOCK_BYTES)
      this.samples[this.sampled++] = view.getBigUint64(at, true);
  }

  private rank(): boolean {
    const { blocks } = this;
    const samples = this.samples.sort();
    const counts = new Map<bigint, number>();
    for (let first = 0, end = 0; first < samples.length; first = end) {
      while (samples[end] === samples[first]) end++;
      if (end - first > 2 && samples[first] !== 0n) counts.set(samples[first], end - first);
    }
    const coverage = (list: Iterable<bigint>): number =>
      [...list].reduce((sum, block) => sum + (counts.get(block) ?? 0), 0) / this.sampled;
    const ranked = [...counts]
      .sort(([, a], [, b]) => b - a)
      .slice(0, blocks.length - 1)
      .map(([block]) => block);
    const isBetter = coverage(ranked) >= coverage(blocks) + MIN_GAIN;
    if (isBetter) blocks.fill(0n).set(ranked, 1);
    this.sampled = 0;
    return isBetter;
  }
}
