// What features and scripts hear of each other through `world.bus`. What players are sent is in `events.ts`.
import type { ThreatEntry } from '../../components/monster.ts';
import type { LedgerChange } from '../contracts/ledger.ts';

export interface Death {
  readonly kind: 'killed';
  readonly victim: number;
  /** `NOBODY` when a GM did it. */
  readonly killer: number;
  /** The handles that the two had when it happened. */
  readonly victimHandle: number;
  readonly killerHandle: number;
  /** Who had hurt the victim, if it is a monster. */
  readonly threat: readonly ThreatEntry[] | undefined;
}

export type WorldEvent =
  | Death
  | { readonly kind: 'damaged'; readonly target: number; readonly sourceHandle: number; readonly amount: number }
  /** The monster has given up its fight. */
  | { readonly kind: 'evaded'; readonly monster: number }
  | { readonly kind: 'respawned'; readonly monster: number }
  /** A script or a GM has added the monster. */
  | { readonly kind: 'summoned'; readonly monster: number }
  | { readonly kind: 'inventoryChanged'; readonly player: number; readonly entry: LedgerChange }
  /** The player is in game, and has been shown its surroundings. */
  | { readonly kind: 'entered'; readonly player: number }
  /** The player's connection has gone in a fight, and it stays in the world. */
  | { readonly kind: 'disconnected'; readonly player: number }
  /** The player is about to be handed off to another zone. `leaving` follows. */
  | { readonly kind: 'departing'; readonly player: number }
  /** The player is about to be saved for the last time and removed. */
  | { readonly kind: 'leaving'; readonly player: number };
