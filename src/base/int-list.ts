import { withRoom } from './with-room.ts';

/** A growing list of 32-bit integers that is cleared and reused, so that a steady tick allocates nothing. */
export class IntList {
  /** Replaced when the list grows. */
  items: Int32Array = new Int32Array(1_024);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.makeRoom(1);
    this.items[this.length++] = value;
  }

  /** Ensures that `count` more fit, for a caller that writes to `items` itself. */
  makeRoom(count: number): void {
    if (this.length + count > this.items.length) this.items = withRoom(this.items, this.length + count);
  }

  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
