/** The zone is done with a seat. Its connection, if still open, closes after the batch's packets. */
export interface Closing {
  readonly seat: number;
  readonly reason: string;
  /** `fault`: the client broke the protocol. `return`: it asked for the character screen, and its lobby takes over. */
  readonly cause: 'plain' | 'fault' | 'return';
}

/** Where a seat stands in the login queue, from 1. 0 says that its wait is over. */
export interface QueuePlace {
  readonly seat: number;
  readonly place: number;
}

/**
 * What a zone hands a gateway each tick: every packet once, with the seats that get it.
 * The arrays are views of reused memory, so a link that delivers later must copy them.
 */
export interface Batch {
  /** Packets, each starting at a multiple of 8 and zero-padded to the next. */
  readonly bytes: Uint8Array;
  /** In sending order, `DELIVERY_FIELDS` numbers each: offset in `bytes`, padded size, and how many of `seats` get it. */
  readonly deliveries: Int32Array;
  readonly seats: Int32Array;
  /** Seats that have news of their own in this batch, which must not wait. A seat may be named twice. */
  readonly urgent: Int32Array;
  readonly closings: readonly Closing[];
  readonly places?: readonly QueuePlace[];
}

export const DELIVERY_FIELDS = 3;
