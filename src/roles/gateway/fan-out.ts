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
 * when there is no time to write to everyone, those whose packets have waited longest go first. Packets about a seat's
 * own player never wait.
 */
export class FanOut {
  private readonly options: FanOutOptions;
  private readonly counts: Int32Array;
  private readonly sizes: Int32Array;
  private readonly ends: Int32Array;
  /** By seat: the batches since its oldest packet came, that one included. It is 0 if it has none, or is due. */
  private readonly waited: Uint8Array;
  /** By `waited`: how many seats. */
  private readonly seatsByWait: Int32Array;
  private readonly waiting = new IntList();
  private readonly queue = new IntList();
  private readonly due = new IntList();
  /** The packets of the latest batches. Those before `bytesStart` are no longer needed. */
  private bytes: Uint8Array = new Uint8Array(65_536);
  private bytesStart = 0;
  private bytesEnd = 0;

  constructor(options: FanOutOptions) {
    const { maxSeats, maxTurns } = options;
    this.options = options;
    this.counts = new Int32Array(maxSeats);
    this.sizes = new Int32Array(maxSeats);
    this.ends = new Int32Array(maxSeats);
    this.waited = new Uint8Array(maxSeats);
    this.seatsByWait = new Int32Array(maxTurns + 1);
  }

  /** Adds a batch, and returns what to write now. `share` is the fraction of the seats that there is time for. */
  next(batch: Batch, seatCount: number, share: number): Flush {
    const { counts, waited } = this;
    const { firstSeat } = this.options;
    this.forgetSent();
    // A gateway beside gateway processes is sent every batch, and may have no seats.
    if (seatCount > 0) this.add(batch, seatCount);
    for (let seat = 0; seat < seatCount; seat++) waited[seat] += Number(counts[seat] > 0);
    for (const seat of batch.urgent) this.choose(seat - firstSeat);
    for (const { seat } of batch.closings) this.choose(seat - firstSeat);
    this.chooseLongestWaiting(seatCount, Math.ceil(seatCount * share));
    return this.flush();
  }

  /** Takes the packets waiting for one seat, between batches. */
  take(seat: number): Flush {
    this.forgetSent();
    this.choose(seat - this.options.firstSeat);
    return this.flush();
  }

  /** Whether anything waits for that seat. */
  hasPendingFor(seat: number): boolean {
    return this.waited[seat - this.options.firstSeat] > 0;
  }

  private forgetSent(): void {
    for (const seat of this.due.view()) {
      this.counts[seat] = 0;
      this.sizes[seat] = 0;
    }
    this.due.length = 0;
  }

  private add({ bytes, deliveries, seats }: Batch, seatCount: number): void {
    const { firstSeat } = this.options;
    if (this.bytesEnd + bytes.length > this.bytes.length) this.makeRoom(bytes.length);
    const base = this.bytesEnd;
    this.bytes.set(bytes, base);
    this.bytesEnd += bytes.length;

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

  /** Moves the packets that still wait to the start, with as much room again, so that this is seldom needed. */
  private makeRoom(size: number): void {
    const { bytesStart, waiting } = this;
    this.bytes.copyWithin(0, bytesStart, this.bytesEnd);
    this.bytesStart = 0;
    this.bytesEnd -= bytesStart;
    for (let at = 1; at < waiting.length; at += ENTRY_FIELDS) waiting.items[at] -= bytesStart;
    this.bytes = withRoom(this.bytes, 2 * (this.bytesEnd + size));
  }

  private chooseLongestWaiting(seatCount: number, affordable: number): void {
    const { seatsByWait, waited } = this;
    const { maxTurns } = this.options;
    seatsByWait.fill(0);
    for (let seat = 0; seat < seatCount; seat++) seatsByWait[waited[seat]]++;

    // Enough to meet every deadline at an even pace, so that a packet for everyone does not fall due in one tick.
    let quota = affordable;
    for (let turns = 1, dueByThen = 0; turns <= maxTurns; turns++) {
      dueByThen += seatsByWait[maxTurns + 1 - turns];
      quota = Math.max(quota, Math.ceil(dueByThen / turns));
    }
    // All that have waited longer than `wait` go, and then `quota` of those that have waited just that long.
    let wait = maxTurns;
    while (wait > 1 && seatsByWait[wait] < quota) quota -= seatsByWait[wait--];
    for (let seat = 0; seat < seatCount; seat++)
      if (waited[seat] > wait || (waited[seat] === wait && quota-- > 0)) this.choose(seat);
  }

  /** Passes over a seat that has nothing waiting, as another gateway's never has. */
  private choose(seat: number): void {
    if (seat < 0 || seat >= this.waited.length || this.waited[seat] === 0) return;
    this.waited[seat] = 0;
    this.due.push(seat);
  }

  /** A counting sort, which keeps each seat's order. What is not due stays in `waiting`. */
  private flush(): Flush {
    const { bytesEnd, bytesStart, counts, ends, sizes, waited } = this;
    const { items, length } = this.waiting;
    const due = this.due.view();
    let total = 0;
    for (const seat of due) {
      ends[seat] = total;
      total += counts[seat];
    }

    this.queue.makeRoom(total);
    const queue = this.queue.items;
    let kept = 0;
    let firstKept = bytesEnd;
    for (let at = 0; at < length; at += ENTRY_FIELDS) {
      const seat = items[at];
      const offset = items[at + 1];
      if (waited[seat] === 0) queue[ends[seat]++] = offset - bytesStart;
      else {
        items[kept++] = seat;
        items[kept++] = offset;
        firstKept = Math.min(firstKept, offset);
      }
    }
    this.waiting.length = kept;
    this.bytesStart = firstKept;
    const packets = this.bytes.subarray(bytesStart, bytesEnd);
    return { due, packets, queue: queue.subarray(0, total), counts, sizes, ends };
  }
}
