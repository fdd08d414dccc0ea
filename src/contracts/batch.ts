/** The zone has released a seat (a connection's number). The connection, if still open, closes after the batch's packets. */
export interface Closing {
  readonly seat: number;
  readonly reason: string;
  /** `fault`: the client broke the protocol. `return`: it asked for the character screen, and its lobby takes over. */
  readonly cause: 'plain' | 'fault' | 'return';
}

/** A seat's position in the login queue, from 1. 0 means that it has been admitted. */
export interface QueuePosition {
  readonly seat: number;
  readonly place: number;
}

/**
 * A zone's output to a gateway for one tick: each packet once, with the seats (connection numbers) that receive it. The
 * arrays are views of reused memory, so a link that delivers later must copy them.
 */
export interface Batch {
  /** Packets, each starting at a multiple of 8 and zero-padded to the next. */
  readonly bytes: Uint8Array;
  /** In sending order, `DELIVERY_FIELDS` numbers each: offset in `bytes`, padded size, and how many of `seats` get it. */
  readonly deliveries: Int32Array;
  readonly seats: Int32Array;
  /** Seats with packets about their own player, which must be sent at once. A seat may appear twice. */
  readonly urgent: Int32Array;
  readonly closings: readonly Closing[];
  readonly places?: readonly QueuePosition[];
}

export const DELIVERY_FIELDS = 3;
