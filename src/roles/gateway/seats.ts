/** A seat is a small number given to each in-world connection, so that a batch can list recipients in typed arrays. */
export class Seats<Holder> {
  /** Indexed by seat. */
  readonly holders: (Holder | undefined)[] = [];
  private readonly free: number[] = [];
  private readonly capacity: number;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get taken(): number {
    return this.holders.length - this.free.length;
  }

  /** Returns undefined when every seat is taken. */
  take(holder: Holder): number | undefined {
    const seat = this.free.pop() ?? this.holders.length;
    if (seat >= this.capacity) return undefined;
    this.holders[seat] = holder;
    return seat;
  }

  release(seat: number): void {
    if (this.holders[seat] === undefined) return;
    this.holders[seat] = undefined;
    this.free.push(seat);
  }
}
