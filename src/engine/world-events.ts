// What features and scripts hear of each other through `world.bus`. What players are sent is in `events.ts`.
import type { ThreatEntry } from '../../components/monster.ts';
import type { LedgerChange } from '../contracts/ledger.ts';
import type { Order } from '../contracts/orders.ts';

/** What dealt damage. */
export type Origin = 'attack' | 'skill' | 'status' | 'script';

export interface Death {
  readonly kind: 'killed';
  readonly victim: number;
  /** `NOBODY` when no creature did it. */
  readonly killer: number;
  /** The player who gets the experience and the loot, or `NOBODY` (R-FACTION-3). */
  readonly earner: number;
  /** Undefined when it was killed outright. */
  readonly hit: { readonly amount: number; readonly origin: Origin; readonly skillTid: number | undefined } | undefined;
  /** The handles that the two had when it happened. */
  readonly victimHandle: number;
  readonly killerHandle: number;
  /** Who had hurt the victim, if it is a monster. */
  readonly threat: readonly ThreatEntry[] | undefined;
}

export type WorldEvent =
  | Death
  | {
      readonly kind: 'damaged';
      readonly target: number;
      readonly sourceHandle: number;
      readonly amount: number;
      readonly origin: Origin;
    }
  /** The creature has gained these bits of `State`. */
  | { readonly kind: 'statesGained'; readonly creature: number; readonly states: number }
  /** `victims` are handles. */
  | {
      readonly kind: 'telegraphLanded';
      readonly monster: number;
      readonly name: string;
      readonly victims: readonly number[];
    }
  | { readonly kind: 'interrupted'; readonly monster: number; readonly name: string }
  /** The monster has given up its fight. */
  | { readonly kind: 'evaded'; readonly monster: number }
  | { readonly kind: 'respawned'; readonly monster: number }
  /** A script or a GM has added the monster. */
  | { readonly kind: 'summoned'; readonly monster: number }
  | { readonly kind: 'inventoryChanged'; readonly player: number; readonly entry: LedgerChange }
  | { readonly kind: 'levelled'; readonly player: number; readonly level: number }
  /** From a shop's stock, and not bought back. */
  | {
      readonly kind: 'bought';
      readonly player: number;
      readonly tid: number;
      readonly count: number;
      readonly npc: number;
    }
  | { readonly kind: 'looted'; readonly player: number; readonly tid: number; readonly count: number }
  | { readonly kind: 'used'; readonly player: number; readonly tid: number }
  /** Aloud. */
  | { readonly kind: 'said'; readonly player: number; readonly text: string }
  | { readonly kind: 'talked'; readonly player: number; readonly npc: number }
  /** In a script's dialog of that name. */
  | { readonly kind: 'chose'; readonly player: number; readonly label: string; readonly dialog: string }
  | { readonly kind: 'acceptedQuest'; readonly player: number; readonly name: string }
  | { readonly kind: 'completedQuest'; readonly player: number; readonly name: string }
  /** A command that the realm does not know. Whoever runs it reports `orderDone`. */
  | { readonly kind: 'commanded'; readonly serial: number; readonly order: Order & { readonly kind: 'command' } }
  /** Either may be `OPEN_WORLD`. It is not emitted for a player who leaves the world. */
  | { readonly kind: 'changedInstance'; readonly player: number; readonly from: number; readonly to: number }
  /** A door there has opened or closed. Without a name, the doors themselves have changed, everywhere. */
  | { readonly kind: 'doorChanged'; readonly instance: number; readonly name: string | undefined }
  /** The player is in game, and has been shown its surroundings. */
  | { readonly kind: 'entered'; readonly player: number }
  /** The player's connection has gone, and it stays in the world. */
  | { readonly kind: 'disconnected'; readonly player: number }
  /** The player is about to be handed off to another zone. `leaving` follows. */
  | { readonly kind: 'departing'; readonly player: number }
  /** The player is about to be saved for the last time and removed. */
  | { readonly kind: 'leaving'; readonly player: number };
