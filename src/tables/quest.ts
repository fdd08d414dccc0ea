// Quests and titles as plain data, whether a table or a script defined them.
import type { ItemStack, Point } from './content.ts';
import type { StatAmounts } from './effects.ts';

/** R-QUEST-1 */
export const MAX_RUNNING_QUESTS = 60;
/** R-TITLE-1 and R-TITLE-2 */
export const MAX_TITLES = 500;
export const MAX_TITLE_GOALS = 5;

/** A name, in which `*` stands for anything, or the `QuestGroupID` of `npc.ini`. */
export type NpcMatch = string | number;
/** A TID, or the name that `defineMonster` gave it. */
export type MonsterMatch = string | number;

export interface Goods {
  readonly gold: number;
  readonly exp: number;
  readonly items: readonly ItemStack[];
}

export const NO_GOODS: Goods = { gold: 0, exp: 0, items: [] };

interface Destination {
  readonly place: Pick<Point, 'x' | 'z'>;
  readonly radius: number;
}

export type Goal = {
  /** For `level`, the level. */
  readonly count: number;
  /** In place of the usual wording. */
  readonly text?: string;
} /** `counter` is which of the two in the game's client shows it. By default, its place among the kill goals. */ & (
  | { readonly kind: 'kill'; readonly monsters: readonly MonsterMatch[]; readonly counter?: number }
  /** `collect` counts what is in the bag, which a quest takes. The `tid` of `quest` is a quest's. */
  | { readonly kind: 'collect' | 'loot' | 'use' | 'quest'; readonly tid: number }
  | { readonly kind: 'talk'; readonly npc: string }
  | ({ readonly kind: 'reach' } & Destination)
  | ({ readonly kind: 'escort'; readonly monster: MonsterMatch } & Destination)
  | { readonly kind: 'level' }
);

/** What quests and titles have in common. An empty list allows all. */
export interface Task {
  readonly tid: number;
  readonly name: string;
  readonly text: string;
  readonly minLevel: number;
  /** 0: no maximum. */
  readonly maxLevel: number;
  readonly races: readonly number[];
  readonly classes: readonly number[];
  /** The TIDs of others of its kind, which must all be done first. */
  readonly after: readonly number[];
  readonly goals: readonly Goal[];
}

/** R-QUEST-3 */
export interface QuestDrop extends ItemStack {
  readonly monsters: readonly MonsterMatch[];
  readonly percent: number;
}

export interface Quest extends Task {
  /** It is taken and handed in anywhere. */
  readonly needsNoNpc: boolean;
  readonly givers: readonly NpcMatch[];
  readonly receivers: readonly NpcMatch[];
  /** What the receiver says. */
  readonly doneText: string;
  readonly drops: readonly QuestDrop[];
  readonly reward: Goods;
  /** The player gets one of these too. */
  readonly choices: readonly ItemStack[];
  readonly isDaily: boolean;
}

export interface Title extends Task {
  /** It is taken as a goal, and claimed, without the player asking. */
  readonly isAutomatic: boolean;
  readonly attributes: Readonly<Partial<Record<'str' | 'dex' | 'con' | 'wis' | 'int', number>>>;
  readonly price: Goods;
  /** These two apply while it is worn. The skills are passives, at level 1. */
  readonly skills: readonly number[];
  readonly stats: StatAmounts;
}

/** Whether it must be done before another that must be done before it, so that nobody can begin either. */
export function isInCycle({ after, tid }: Task, all: ReadonlyMap<number, Task>): boolean {
  const earlier = new Set(after.filter((other) => other !== tid));
  for (const one of earlier) for (const other of all.get(one)?.after ?? []) earlier.add(other);
  return earlier.has(tid);
}
