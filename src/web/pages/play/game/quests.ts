// What the journal says to do next, and where.
import type { GoalView, QuestView } from '../../../../contracts/journal.ts';
import type { Game } from './game.ts';

const MAX_TRACKED = 5;

/** A line of the tracker or the journal. */
export interface Step {
  readonly text: string;
  /** Such as `2/5`. A goal that is done at one go has none. */
  readonly progress?: string;
  readonly isDone?: boolean;
  readonly place?: GoalView['place'];
}

export function stepOf({ text, count, needed, place }: GoalView): Step {
  return { text, place, progress: needed > 1 ? `${count}/${needed}` : undefined, isDone: count >= needed };
}

export function nextStepsOf({ stage, goals, needsNoNpc, receiver }: QuestView): Step[] {
  if (stage !== 'ready') return goals.map(stepOf);
  if (receiver) return [{ text: `Go to ${receiver.name}`, place: receiver.place }];
  return [{ text: needsNoNpc ? 'Hand it in from the journal' : 'Ready to hand in' }];
}

/** The latest first. */
export function takenQuests({ model }: Game): QuestView[] {
  return [...model.journal.quests.values()].filter(({ stage }) => stage !== 'open').reverse();
}

export const trackedQuests = (game: Game): QuestView[] => takenQuests(game).slice(0, MAX_TRACKED);
