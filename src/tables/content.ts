/** The validated, immutable game data loaded from the tables. Nothing here depends on a file format. */

import type { Door } from '../terrain/doors.ts';
import { MAP_EDGE, type Terrain } from '../terrain/terrain.ts';
import type { SecondaryStats } from './effects.ts';
import type { Portal, ResurrectionPoint, Scroll } from './portal.ts';
import type { Quest } from './quest.ts';
import type { MonsterAi, Skill } from './skill.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export { MAP_EDGE };
export const GOLD_TID = 268;
/** R-CHAR-4. A list, because guards and GM bodies carry the player bit too (T-CHAR-2). */
export const PLAYABLE_TIDS: readonly number[] = [96, 1, 6, 4, 8, 3, 377, 460, 9, 1724];

export const ItemType = { equipment: 0, usable: 1, other: 2 } as const;
export const WEAPON_KIND = 2;
export const SHIELD_KIND = 4;
export const Part = { body: 2, leftHand: 9, rightHand: 10, ring: 11, secondRing: 12, necklace: 13 } as const;
export const NpcFunction = { shop: 9, dialog: 21, guild: 23, trainer: 25, quests: 27 } as const;

export interface ItemStack {
  readonly tid: number;
  readonly count: number;
}

export interface CharacterTemplate {
  readonly tid: number;
  readonly name: string;
  /** Whether `Type` has both the attackable and the targetable bit (R-FIGHT-1). */
  readonly attackable: boolean;
  readonly race: number;
  readonly gender: number;
  readonly class: number;
  readonly level: number;
  readonly maxHp: number;
  readonly maxMp: number;
  readonly maxSp: number;
  readonly defence: number;
  readonly attackRating: number;
  readonly dodgeRating: number;
  readonly minDamage: number;
  readonly maxDamage: number;
  /** Hits a minute; above 0. */
  readonly attackSpeed: number;
  readonly range: number;
  /** The body's radius. */
  readonly hitRange: number;
  /** Tenths of a unit a second; 0 never moves. */
  readonly walkSpeed: number;
  readonly runSpeed: number;
  /** Resistances and elemental damage, if it has any. */
  readonly secondary?: SecondaryStats;
  /** `RangeType` 1: its attacks are dodged, not evaded. */
  readonly isRanged?: boolean;

  readonly exp: number;
  readonly minGold: number;
  readonly maxGold: number;
  /** 0: no group loot. */
  readonly dropRank: number;
  readonly dropMeditation: number;
  /** How many faces and hair styles the template offers; 0 when unknown. */
  readonly faces: number;
  readonly hairs: number;
  /** A new player's items, `Weapon` first. Every TID is in `Content.items`. */
  readonly kit: readonly ItemStack[];
}

/** A player's totals at one level. */
export interface GrowthRow {
  readonly str: number;
  readonly dex: number;
  readonly con: number;
  readonly wis: number;
  readonly int: number;
  readonly maxHp: number;
  readonly maxMp: number;
  readonly maxSp: number;
  readonly defence: number;
}

export interface ItemTemplate {
  readonly tid: number;
  readonly name: string;
  readonly itemType: number;
  readonly kind: number;
  /** For a weapon, which sort it is (T-SKILL-7). */
  readonly type: number;
  readonly part: number;
  readonly minLevel: number;
  /** 0: no maximum. */
  readonly maxLevel: number;
  /** Who may wear it; an empty list or a gender of 0 means anyone. */
  readonly races: readonly number[];
  readonly classes: readonly number[];
  readonly gender: number;
  readonly twoHanded: boolean;
  /** The maximum count in one slot; at least 1. */
  readonly stack: number;
  /** What a player pays for one, possibly a fraction; 0 when shops cannot sell it. */
  readonly buyPrice: number;
  readonly sellPrice: number;
  readonly minDamage: number;
  readonly maxDamage: number;
  readonly attackSpeed: number;
  readonly range: number;
  readonly defence: number;
  readonly attackRating: number;
  readonly dodgeRating: number;
  readonly blockRate: number;
  readonly str: number;
  readonly dex: number;
  readonly con: number;
  readonly wis: number;
  readonly int: number;
  readonly restoresHp: number;
  readonly restoresMp: number;
  /** 2,000 when the cell is empty. */
  readonly cooldownMs: number;
  readonly scroll?: Scroll;
  /** 0: in no loot group. */
  readonly lootGroup: number;
  readonly dropRank: number;
  readonly dropWeight: number;
  readonly suitsLevelMin: number;
  readonly suitsLevelMax: number;
}

/** A `spawninstancetable` row joined to its `spawndatatable` row. Its template is in `Content.characters`. */
export interface SpawnPoint {
  readonly name: string;
  readonly tid: number;
  readonly position: Point;
  readonly radius: number;
  /** Creatures placed: 0 unless the point is in the ordinary world (R-SPAWN-1). */
  readonly count: number;
  readonly respawnSeconds: number;
  /** Its key in `Content.monsterAi`, which may lack it (T-AI-3). */
  readonly aiTid: number;
}

export interface NpcPlacement {
  /** Its section in `npc.ini`: unique, and below 2^28. */
  readonly section: number;
  readonly name: string;
  /** Need not be in `Content.characters` (T-NPC-3). */
  readonly tid: number;
  readonly position: Point;
  readonly pitch: number;
  readonly yaw: number;
  /** Only the offered ones (`NpcFunction`), in file order. `value` is the dialog, shop or quest group. */
  readonly functions: readonly { readonly function: number; readonly value: number }[];
  /** It is from `defineNpc`. */
  readonly isDefined?: boolean;
  /** Whom it teaches, if it is a trainer. 0 stands for any. */
  readonly teaches?: { readonly race: number; readonly class: number };
}

/** R-SHOP-2 */
export const MAX_LISTED = 80;

export interface Shop {
  readonly id: number;
  /** In file order, without unknown and priceless items. */
  readonly entries: readonly ItemStack[];
}

export interface LootGroup {
  readonly id: number;
  readonly usesMeditation: boolean;
  /** Out of 100,000. */
  readonly rate: number;
  /** Ten values, for killer levels 1–10 … 91–100. */
  readonly levelBonus: readonly number[];
}

/** A row of `itemdroptable`. Its item is in `Content.items`, and min ≤ max. */
export interface OwnDrop {
  readonly tid: number;
  readonly min: number;
  readonly max: number;
  /** Out of 100,000. */
  readonly rate: number;
}

export interface Content {
  readonly characters: ReadonlyMap<number, CharacterTemplate>;
  readonly items: ReadonlyMap<number, ItemTemplate>;
  /** By player TID; index 0 is level 1, and there is at least that row. */
  readonly growth: ReadonlyMap<number, readonly GrowthRow[]>;
  /** Experience needed to leave a level; above 0. */
  readonly expToLeave: ReadonlyMap<number, number>;
  /** In file order. */
  readonly spawnPoints: readonly SpawnPoint[];
  readonly npcs: readonly NpcPlacement[];
  readonly shops: ReadonlyMap<number, Shop>;
  readonly lootGroups: readonly LootGroup[];
  /** By monster rank: the percent for each item rank; index 0 is rank 1. */
  readonly rankShares: ReadonlyMap<number, readonly number[]>;
  /** By monster TID, in file order. */
  readonly ownDrops: ReadonlyMap<number, readonly OwnDrop[]>;
  /** Without Normal Attack, which is never cast. */
  readonly skills: ReadonlyMap<number, Skill>;
  readonly monsterAi: ReadonlyMap<number, MonsterAi>;
  readonly quests: ReadonlyMap<number, Quest>;
  /** By object id. */
  readonly portals: ReadonlyMap<number, Portal>;
  readonly resurrectionPoints: readonly ResurrectionPoint[];
  /** Without one, the world is flat and open. */
  readonly map?: WorldMap;
}

/** What `node_data` and Tiled maps hold. */
export interface WorldMap {
  readonly terrain: Terrain;
  /** By the number that tiles have. One that is missing here has no name. */
  readonly regions: ReadonlyMap<number, Region>;
  readonly places: ReadonlyMap<string, Point>;
  readonly doors: readonly Door[];
}

export interface Region {
  readonly name: string;
  /** R-TERRAIN-3 */
  readonly isSafe: boolean;
}

export function isOnMap(point: Point): boolean {
  return Math.abs(point.x) <= MAP_EDGE && Math.abs(point.y) <= MAP_EDGE && Math.abs(point.z) <= MAP_EDGE;
}

export function countCreatures(content: Content): number {
  return content.spawnPoints.reduce((sum, point) => sum + point.count, 0);
}
