// A player's quests and titles, as a client draws them.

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
  readonly reward: string;
  readonly isReady: boolean;
  readonly needsNoNpc: boolean;
}

export interface TitleView extends TaskView {
  readonly stage: 'open' | 'running' | 'ready' | 'owned' | 'worn';
  /** Empty if it is free. */
  readonly price: string;
}

export interface JournalView {
  readonly quests: readonly QuestView[];
  readonly titles: readonly TitleView[];
}
