import { type Batch, DELIVERY_FIELDS } from '../messages/batch.ts';
import { IntList } from '../messages/int-list.ts';

/** Turns a batch's "who gets this packet" into "which packets this seat gets", by a counting sort that keeps their order. */
export class FanOut {
  /** By seat: its number of packets, their padded size, and where they end in the queue. */
  readonly counts: Int32Array;
  readonly sizes: Int32Array;
  readonly ends: Int32Array;
  private readonly queue = new IntList();

  constructor(mostSeats: number) {
    this.counts = new Int32Array(mostSeats);
    this.sizes = new Int32Array(mostSeats);
    this.ends = new Int32Array(mostSeats);
  }

  /** Gives the queue: the packets' offsets, seat by seat. Every seat in the batch is below `seatCount`. */
  sort({ deliveries, seats }: Batch, seatCount: number): Int32Array {
    const { counts, sizes, ends } = this;
    counts.fill(0, 0, seatCount);
    sizes.fill(0, 0, seatCount);
    for (let at = 0, next = 0; at < deliveries.length; at += DELIVERY_FIELDS) {
      const size = deliveries[at + 1];
      for (const last = next + deliveries[at + 2]; next < last; next++) {
        counts[seats[next]]++;
        sizes[seats[next]] += size;
      }
    }

    for (let seat = 0, start = 0; seat < seatCount; start += counts[seat++]) ends[seat] = start;
    this.queue.length = 0;
    this.queue.makeRoom(seats.length);
    const queue = this.queue.items;
    for (let at = 0, next = 0; at < deliveries.length; at += DELIVERY_FIELDS) {
      const offset = deliveries[at];
      for (const last = next + deliveries[at + 2]; next < last; next++) queue[ends[seats[next]]++] = offset;
    }
    return queue.subarray(0, seats.length);
  }
}
