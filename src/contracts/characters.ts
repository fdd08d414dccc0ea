import type { ItemStack, Point } from '../tables/content.ts';
import type { CharacterProfile, CharacterSheet, CharacterState, Looks } from './schemas/characters.ts';

export type * from './schemas/characters.ts';

/** The first id of each kind of entity (R-WORLD-3). */
export const FirstId = {
  player: 1,
  ownedItem: 1,
  shopEntry: 0x2000_0000,
  groundItem: 0x3000_0000,
  npc: 0x4000_0000,
  monster: 0x5000_0000,
  model: 0x7f00_0000,
} as const;

/** R-CHAR-1 */
export const CHARACTER_SLOTS = [0, 1, 2] as const;
/** R-CHAR-2 */
export const isCharacterName = (name: string): boolean => /^\w{2,24}$/.test(name);

/** R-BAG-1. A slot number counts by bag, then row, then column. */
export const BAG_SIDE = 5;
export const BAG_SLOTS = BAG_SIDE ** 3;
export const NO_SLOT = -1;
/** R-GOLD-1 */
export const GOLD_CAP = 1_000_000_000;
/** R-EXP-4 */
export const MAX_LEVEL = 120;

/** R-CHAR-3: names are compared ignoring case. */
export const nameKey = (name: string): string => name.toLowerCase();

/** Measured as JSON. */
export const MAX_OPAQUE_LOOKS_BYTES = 2_048;

/** Game rules for offline characters. They are injected, so that the realm contains no game logic. */
export interface CharacterRules {
  /** The playable templates, as new characters. */
  readonly models: readonly CharacterSheet[];
  /** Undefined when the template is not playable. */
  create(wanted: Looks, newItemId: () => string): { looks: Looks; state: CharacterState } | undefined;
  /** Undefined when the template has gone from the tables. */
  describe(profile: CharacterProfile, state: CharacterState): CharacterSheet | undefined;
  /** Where the character will stand on entering the world (R-DEATH-6). */
  entryPointOf(profile: CharacterProfile, state: CharacterState): Point;
  nameOfItem(tid: number): string;
  /** Puts it in a bag slot of its own. Undefined if none is free. */
  addStack(state: CharacterState, stack: ItemStack & { readonly id: string }): CharacterState | undefined;
  /** R-GM-14 */
  setLevel(profile: CharacterProfile, state: CharacterState, level: number): CharacterState;
  /** What one is worth in gold: the higher of what a shop asks and pays. */
  priceOfItem(tid: number): number;
  /** Returns the state with the whole gift added, or the reason that it cannot be (R-GM-12). */
  give(state: CharacterState, gift: ItemStack, newItemId: () => string): CharacterState | 'unknown-item' | 'no-room';
}
