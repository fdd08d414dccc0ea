// Orders are commands from the realm to a zone, on behalf of a GM, an operator, a party or a guild.
import type { Order } from './schemas/zone.ts';

export type { Order, Place, PlayerOrder } from './schemas/zone.ts';

export interface Rates {
  exp: number;
  gold: number;
  drop: number;
  respawnTime: number;
}

/** Any outcome but `done` changed nothing. `absent` means that the player is not in game, or is still entering. */
export type OrderOutcome =
  | 'done'
  | 'absent'
  | 'unreachable'
  | 'already-dead'
  | 'unknown-item'
  | 'no-room'
  | 'unknown-monster'
  | 'too-many'
  | 'unknown-skill'
  | 'no-such-level';

/** Resolves after the tick that carried the order out. */
export type SendOrder = (order: Order) => Promise<OrderOutcome>;
