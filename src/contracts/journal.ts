// A player's dialog, quests and titles, as a client draws them.

export interface DialogView {
  /** The NPC that the player must stay near, or 0. */
  readonly npcId: number;
  readonly title: string;
  readonly lines: readonly string[];
  /** The first line is a heading. */
  readonly hasHeading?: boolean;
  readonly choices: readonly string[];
  /** An answer quotes it. */
  readonly serial: number;
}

/** Over an NPC: it gives a quest, or receives one that is under way or ready. */
export type Mark = 'open' | 'running' | 'ready';

export interface GoalView {
  readonly text: string;
  readonly count: number;
  readonly needed: number;
  readonly place?: { readonly x: number; readonly z: number };
}

interface TaskView {
  readonly tid: number;
  readonly name: string;
  readonly text: string;
  readonly goals: readonly GoalView[];
}

export interface QuestView extends TaskView {
  /** Only a quest that needs no NPC is listed while it is open. */
  readonly stage: 'open' | 'running' | 'ready';
  readonly needsNoNpc: boolean;
  readonly reward: string;
  /** The rewards of which the player picks one. */
  readonly choices: readonly string[];
  /** Once it is ready: the nearest NPC of the zone who takes it. */
  readonly receiver?: { readonly name: string; readonly place: GoalView['place'] };
}

export interface TitleView extends TaskView {
  readonly stage: 'open' | 'running' | 'ready' | 'owned' | 'worn';
  /** Empty if it is free. */
  readonly price: string;
}

/** Marks are by NPC id, and the rest by TID. */
export interface JournalView {
  readonly quests: Map<number, QuestView>;
  readonly titles: Map<number, TitleView>;
  readonly marks: Map<number, Mark>;
  /** Of every title, for those that other players wear. */
  readonly titleNames: Map<number, string>;
}
