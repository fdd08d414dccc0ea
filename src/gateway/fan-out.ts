import { type Batch, DELIVERY_FIELDS } from '../messages/batch.ts';
import { IntList } from '../messages/int-list.ts';
import { withRoom } from '../messages/with-room.ts';

/** No packet waits for more than this many batches, its own included. With the view scan, that fills R-VIEW-5's 500 ms. */
const MOST_TURNS = 3;
/** Neighbouring seats share a turn, as their keys tend to be neighbours in memory. */
const SEATS_TOGETHER = 64;
/** A waiting packet is its seat, its offset and its padded size. */
const ENTRY_FIELDS = 3;

/** What to write now. The three arrays by seat are valid until the next batch. */
export interface Flush {
  readonly packets: Uint8Array;
  /** Offsets in `packets`, seat by seat, each seat's in sending order. */
  readonly queue: Int32Array;
  /** By seat: its number of packets, their padded size, and where they end in the queue. */
  readonly counts: Int32Array;
  readonly sizes: Int32Array;
  readonly ends: Int32Array;
}

/**
 * Turns batches' "who gets this packet" into "which packets this seat gets now".
 *
 * A write costs nearly the same however little it carries. So when there are more players than one tick can
 * write to, they take turns, and news about others waits for a seat's turn. A player's own news never waits.
 */
export class FanOut {
  private readonly writesPerTick: number;
  private readonly counts: Int32Array;
  private readonly sizes: Int32Array;
  private readonly ends: Int32Array;
  /** By seat: batches since its last turn, and so 0 when it is due. */
  private readonly waited: Uint8Array;
  private readonly waiting = new IntList();
  private readonly queue = new IntList();
  /** The packets of the latest batches. Those before `bytesStart` are no longer needed. */
  private bytes: Uint8Array = new Uint8Array(65_536);
  private bytesStart = 0;
  private bytesEnd = 0;
  private batches = 0;

  constructor(mostSeats: number, writesPerTick: number) {
    this.writesPerTick = writesPerTick;
    this.counts = new Int32Array(mostSeats);
    this.sizes = new Int32Array(mostSeats);
    this.ends = new Int32Array(mostSeats);
    this.waited = new Uint8Array(mostSeats);
  }

  /** Every seat so far is below `seatCount`, and `players` of them are taken. */
  next(batch: Batch, seatCount: number, players: number): Flush {
    this.dropSentBytes();
    this.add(batch);
    this.chooseSeats(batch, seatCount, players);
    const queue = this.takeQueue(seatCount);
    return {
      packets: this.bytes.subarray(0, this.bytesEnd),
      queue,
      counts: this.counts,
      sizes: this.sizes,
      ends: this.ends,
    };
  }

  private dropSentBytes(): void {
    const { items, length } = this.waiting;
    this.bytes.copyWithin(0, this.bytesStart, this.bytesEnd);
    for (let at = 0; at < length; at += ENTRY_FIELDS) items[at + 1] -= this.bytesStart;
    this.bytesEnd -= this.bytesStart;
  }

  private add({ bytes, deliveries, seats }: Batch): void {
    const base = this.bytesEnd;
    this.bytesEnd += bytes.length;
    this.bytes = withRoom(this.bytes, this.bytesEnd);
    this.bytes.set(bytes, base);

    this.waiting.makeRoom(seats.length * ENTRY_FIELDS);
    const { items } = this.waiting;
    let end = this.waiting.length;
    for (let at = 0, next = 0; at < deliveries.length; at += DELIVERY_FIELDS) {
      for (const last = next + deliveries[at + 2]; next < last; next++, end += ENTRY_FIELDS) {
        items[end] = seats[next];
        items[end + 1] = base + deliveries[at];
        items[end + 2] = deliveries[at + 1];
      }
    }
    this.waiting.length = end;
  }

  private chooseSeats({ urgent, closings }: Batch, seatCount: number, players: number): void {
    const { waited } = this;
    const turns = Math.max(1, Math.min(MOST_TURNS, Math.ceil(players / this.writesPerTick)));
    const turn = this.batches++ % turns;
    // The count of waits covers a seat that would miss its turn when the number of turns changes.
    for (let seat = 0; seat < seatCount; seat++)
      waited[seat] = Math.floor(seat / SEATS_TOGETHER) % turns === turn ? 0 : (waited[seat] + 1) % MOST_TURNS;
    for (const seat of urgent) waited[seat] = 0;
    for (const { seat } of closings) waited[seat] = 0;
  }

  /** A counting sort, which keeps each seat's order. What is not due stays in `waiting`. */
  private takeQueue(seatCount: number): Int32Array {
    const { counts, sizes, ends, waited } = this;
    const { items, length } = this.waiting;
    counts.fill(0, 0, seatCount);
    sizes.fill(0, 0, seatCount);
    for (let at = 0; at < length; at += ENTRY_FIELDS) {
      counts[items[at]]++;
      sizes[items[at]] += items[at + 2];
    }
    let total = 0;
    for (let seat = 0; seat < seatCount; seat++) {
      if (waited[seat] > 0) counts[seat] = 0;
      ends[seat] = total;
      total += counts[seat];
    }

    this.queue.makeRoom(total);
    const queue = this.queue.items;
    let kept = 0;
    let firstNeeded = this.bytesEnd;
    for (let at = 0; at < length; at += ENTRY_FIELDS) {
      const seat = items[at];
      const offset = items[at + 1];
      if (waited[seat] === 0) {
        queue[ends[seat]++] = offset;
        continue;
      }
      firstNeeded = Math.min(firstNeeded, offset);
      items[kept++] = seat;
      items[kept++] = offset;
      items[kept++] = items[at + 2];
    }
    this.waiting.length = kept;
    this.bytesStart = firstNeeded;
    return queue.subarray(0, total);
  }
}
