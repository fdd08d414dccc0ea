// Orders are commands from the realm to a zone, on behalf of a GM, an operator, a party or a guild.
import type { Order } from './schemas/zone.ts';

export type { Order, Place, PlayerOrder } from './schemas/zone.ts';

export interface Rates {
  exp: number;
  gold: number;
  drop: number;
  respawnTime: number;
}

export interface CommandReply {
  /** False if the command was refused, or failed. */
  readonly ok: boolean;
  readonly lines: readonly string[];
}

export interface ScriptedReply extends CommandReply {
  /** The command is for GMs only. */
  readonly needsLevel?: boolean;
}

/** Only a `command` gets a reply. */
export type OrderOutcome = 'done' | OrderFailure | ScriptedReply;

/** The order changed nothing. `absent` means that the player is not in game, or is still entering. */
export type OrderFailure =
  | 'unknown-command'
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
