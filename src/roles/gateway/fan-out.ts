import { IntList } from '../../base/int-list.ts';
import { withRoom } from '../../base/with-room.ts';
import { type Batch, DELIVERY_FIELDS } from '../../contracts/batch.ts';

/** Each waiting packet is two numbers: its seat and its offset. */
const ENTRY_FIELDS = 2;

export interface FanOutOptions {
  /** The shard-wide number of this gateway's first seat. Batches use those numbers; the fan-out counts from 0. */
  readonly firstSeat: number;
  readonly maxSeats: number;
  /** No packet waits for more than this many batches, its own included. */
  readonly maxTurns: number;
}

/** What to write now. It is valid until the next batch. */
export interface Flush {
  /** The seats to write to, urgent ones first. */
  readonly due: Int32Array;
  readonly packets: Uint8Array;
  /** Offsets in `packets`, seat by seat, each seat's in sending order. */
  readonly queue: Int32Array;
  /** For the seats that are due: the number of packets, their padded size, and where they end in the queue. */
  readonly counts: Int32Array;
  readonly sizes: Int32Array;
  readonly ends: Int32Array;
}

/**
 * Regroups batches from recipients by packet into packets by seat. A write costs nearly the same whatever its size, so
 * when there is no time to write to everyone, seats are served round-robin. Packets about others wait for the seat's
 * turn; packets about the seat's own player never wait.
 */
export class FanOut {
  private readonly options: FanOutOptions;
  private readonly counts: Int32Array;
  private readonly sizes: Int32Array;
  private readonly ends: Int32Array;
  /** By seat: batches since its last turn, and so 0 when it is due. */
  private readonly waited: Uint8Array;
  private readonly waiting = new IntList();
  private readonly queue = new IntList();
  private readonly due = new IntList();
  /** The packets of the latest batches. Those before `bytesStart` are no longer needed. */
  private bytes: Uint8Array = new Uint8Array(65_536);
  private bytesStart = 0;
  private bytesEnd = 0;
  private nextInTurn = 0;

  constructor(options: FanOutOptions) {
    const { maxSeats } = options;
    this.options = options;
    this.counts = new Int32Array(maxSeats);
    this.sizes = new Int32Array(maxSeats);
    this.ends = new Int32Array(maxSeats);
    this.waited = new Uint8Array(maxSeats);
  }

  /** Adds a batch, and returns what to write now. `share` is the fraction that there is time for. */
  next(batch: Batch, seatCount: number, share: number): Flush {
    this.forgetSent();
    this.add(batch, seatCount);
    this.chooseSeats(batch, seatCount, share);
    return this.flush();
  }

  /** Takes the packets waiting for one seat, between batches. */
  take(seat: number, seatCount: number): Flush {
    this.forgetSent();
    this.due.length = 0;
    this.choose(seat - this.options.firstSeat, seatCount);
    return this.flush();
  }

  /** Whether anything waits for that seat. */
  hasPendingFor(seat: number): boolean {
    const index = seat - this.options.firstSeat;
    return this.waited[index] > 0 && this.counts[index] > 0;
  }

  private flush(): Flush {
    const queue = this.takeQueue();
    return {
      due: this.due.view(),
      packets: this.bytes.subarray(0, this.bytesEnd),
      queue,
      counts: this.counts,
      sizes: this.sizes,
      ends: this.ends,
    };
  }

  private forgetSent(): void {
    for (const seat of this.due.view()) {
      this.counts[seat] = 0;
      this.sizes[seat] = 0;
    }
    this.bytes.copyWithin(0, this.bytesStart, this.bytesEnd);
    this.bytesEnd -= this.bytesStart;
  }

  private add({ bytes, deliveries, seats }: Batch, seatCount: number): void {
    const { firstSeat } = this.options;
    const base = this.bytesEnd;
    this.bytesEnd += bytes.length;
    this.bytes = withRoom(this.bytes, this.bytesEnd);
    this.bytes.set(bytes, base);

    this.waiting.makeRoom(seats.length * ENTRY_FIELDS);
    const { counts, sizes } = this;
    const { items } = this.waiting;
    let end = this.waiting.length;
    for (let at = 0, next = 0; at < deliveries.length; at += DELIVERY_FIELDS) {
      const offset = base + deliveries[at];
      const size = deliveries[at + 1];
      for (const last = next + deliveries[at + 2]; next < last; next++) {
        const seat = seats[next] - firstSeat;
        if (seat < 0 || seat >= seatCount) continue;
        items[end++] = seat;
        items[end++] = offset;
        counts[seat]++;
        sizes[seat] += size;
      }
    }
    this.waiting.length = end;
  }

  private chooseSeats({ urgent, closings }: Batch, seatCount: number, share: number): void {
    const { waited } = this;
    const { firstSeat, maxTurns } = this.options;
    this.due.length = 0;
    for (let seat = 0; seat < seatCount; seat++) waited[seat]++;
    for (const seat of urgent) this.choose(seat - firstSeat, seatCount);
    for (const { seat } of closings) this.choose(seat - firstSeat, seatCount);

    // Serve seats in order, as neighbouring seats' cipher keys tend to be adjacent in memory.
    for (let turns = Math.ceil(seatCount * Math.min(1, Math.max(share, 1 / maxTurns))); turns > 0; turns--) {
      if (this.nextInTurn >= seatCount) this.nextInTurn = 0;
      this.choose(this.nextInTurn++, seatCount);
    }
    // New seats lengthen the round, so also serve any seat that has waited the maximum.
    for (let seat = 0; seat < seatCount; seat++) if (waited[seat] >= maxTurns) this.choose(seat, seatCount);
  }

  private choose(seat: number, seatCount: number): void {
    if (seat < 0 || seat >= seatCount || this.waited[seat] === 0) return;
    this.waited[seat] = 0;
    this.due.push(seat);
  }

  /** A counting sort, which keeps each seat's order. What is not due stays in `waiting`. */
  private takeQueue(): Int32Array {
    const { counts, ends, waited } = this;
    const { items, length } = this.waiting;
    let total = 0;
    for (const seat of this.due.view()) {
      ends[seat] = total;
      total += counts[seat];
    }

    this.queue.makeRoom(total);
    const queue = this.queue.items;
    let kept = 0;
    for (let at = 0; at < length; at += ENTRY_FIELDS) {
      const seat = items[at];
      if (waited[seat] === 0) queue[ends[seat]++] = items[at + 1];
      else {
        items[kept++] = seat;
        items[kept++] = items[at + 1];
      }
    }
    this.waiting.length = kept;
    this.rebase();
    return queue.subarray(0, total);
  }

  /** Makes the waiting offsets relative to the earliest one, because `forgetSent` will move those bytes to the start. */
  private rebase(): void {
    const { items, length } = this.waiting;
    let first = this.bytesEnd;
    for (let at = 1; at < length; at += ENTRY_FIELDS) first = Math.min(first, items[at]);
    for (let at = 1; at < length; at += ENTRY_FIELDS) items[at] -= first;
    this.bytesStart = first;
  }
}
