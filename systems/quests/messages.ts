// The feature's requests and events, for adapters too.
import type { Progress } from '../../src/contracts/characters.ts';
import type { JournalView } from '../../src/contracts/journal.ts';

export interface QuestRequest {
  readonly kind: 'quest';
  readonly action: 'accept' | 'complete' | 'abandon';
  readonly tid: number;
  /** 0 for a quest that needs no NPC. */
  readonly npcId: number;
  /** Which of its choices to give, from 0. */
  readonly choice: number;
}

export interface TitleRequest {
  readonly kind: 'title';
  /** `take` makes it a goal. `drop` gives up a goal, or deletes a title. The two lists ignore `tid`. */
  readonly action: 'take' | 'claim' | 'wear' | 'takeOff' | 'drop' | 'listTitles' | 'listGoals';
  readonly tid: number;
}

export type TitleOutcome = 'done' | 'refused' | 'tooSoon';

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    quests: { readonly kind: 'openQuests'; readonly npcId: number } | QuestRequest | TitleRequest;
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    quests:
      | { readonly kind: 'questsOpened'; readonly npcId: number }
      /** Also when a dialog or a script did it. A quest that has been accepted has `progress`. */
      | {
          readonly kind: 'questAnswered';
          readonly action: QuestRequest['action'];
          readonly tid: number;
          readonly isDone: boolean;
          readonly progress?: Progress;
        }
      | { readonly kind: 'questProgressed' | 'titleProgressed'; readonly progress: Progress }
      | {
          readonly kind: 'titleAnswered';
          readonly action: TitleRequest['action'];
          readonly tid: number;
          readonly outcome: TitleOutcome;
        }
      /** To onlookers too. */
      | { readonly kind: 'titleShown'; readonly tid: number; readonly isWorn: boolean }
      /** Only for a client with `hasQuestUi`: all of it, though little or nothing may have changed. */
      | { readonly kind: 'journalChanged'; readonly journal: JournalView };
  }
}
