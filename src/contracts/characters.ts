import type { ItemStack, Point } from '../tables/content.ts';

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

export interface StoredItem {
  /** Never reused: the epoch of the realm or zone that created the item, and a counter. */
  readonly id: string;
  readonly tid: number;
  readonly count: number;
  readonly worn: boolean;
  /** The body part if worn, and otherwise the bag slot. */
  readonly slot: number;
}

export interface Looks {
  readonly tid: number;
  readonly face: number;
  readonly hair: number;
}

/** Protocol-specific appearance data in base64, by protocol. Only that protocol's adapter reads it. */
export type OpaqueLooks = Readonly<Record<string, string>>;
/** Measured as JSON. */
export const MAX_OPAQUE_LOOKS_BYTES = 2_048;

/** The part of a character that only the realm changes. */
export interface CharacterProfile extends Looks {
  readonly id: number;
  readonly name: string;
  readonly account: string;
  readonly slot: number;
  readonly opaqueLooks?: OpaqueLooks;
}

/** Remaining milliseconds, by cooldown name. */
export type Cooldowns = Readonly<Record<string, number>>;

/**
 * The part of a character that gameplay changes and checkpoints save. Components may add fields, which the realm stores
 * as they are.
 */
export interface CharacterState {
  readonly level: number;
  readonly exp: number;
  readonly hp: number;
  readonly mp: number;
  readonly sp: number;
  readonly gold: number;
  readonly position: Point;
  readonly items: readonly StoredItem[];
  readonly cooldowns?: Cooldowns;
}

export interface StatBlock {
  readonly level: number;
  readonly str: number;
  readonly dex: number;
  readonly con: number;
  readonly wis: number;
  readonly int: number;
  readonly maxHp: number;
  readonly maxMp: number;
  readonly maxSp: number;
  readonly defence: number;
  readonly attackRating: number;
  readonly dodgeRating: number;
  readonly blockRate: number;
  readonly minDamage: number;
  readonly maxDamage: number;
  readonly attackSpeed: number;
  readonly range: number;
  readonly hitRange: number;
  readonly walkSpeed: number;
  readonly runSpeed: number;
}

/** All that a client can be shown of a character. */
export interface CharacterSheet extends Looks, Omit<CharacterState, 'level' | 'items' | 'cooldowns'> {
  readonly id: number;
  readonly name: string;
  readonly race: number;
  readonly gender: number;
  readonly class: number;
  readonly stats: StatBlock;
}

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
  /** Returns the state with the whole gift added, or the reason that it cannot be (R-GM-12). */
  give(state: CharacterState, gift: ItemStack, newItemId: () => string): CharacterState | 'unknown-item' | 'no-room';
}
