// What a client with `hasQuestUi` is shown.

import { query } from 'bitecs';
import type { Progress } from '../../src/contracts/characters.ts';
import type { GoalView, JournalView, Mark } from '../../src/contracts/journal.ts';
import { isInPlay } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Quest, Task } from '../../src/tables/quest.ts';
import { describeGoods } from '../items/exchange.ts';
import { describeGoal, isMet, progressOf } from './goals.ts';
import { describeReward } from './menus.ts';
import { type QuestStage, stageOf } from './quests.ts';
import { titleStageOf } from './titles.ts';

function goalsOf(world: World, { goals }: Task, progress: Progress | undefined): GoalView[] {
  return goals.map((goal, index) => ({
    text: describeGoal(world, goal),
    count: progress?.counts[index] ?? 0,
    needed: goal.count,
    place: 'place' in goal ? goal.place : undefined,
  }));
}

export function journalOf(world: World, player: number): JournalView {
  const { quests, titleGoals } = world.components.Journal;
  const book = world.questBook;
  return {
    quests: quests[player].flatMap((progress) => {
      const quest = book.quests.get(progress.tid);
      if (!quest) return [];
      const { tid, name, text, needsNoNpc } = quest;
      const [goals, reward] = [goalsOf(world, quest, progress), describeReward(world, quest)];
      return { tid, name, text, needsNoNpc, goals, reward, isReady: isMet(quest, progress) };
    }),
    titles: [...book.titles.values()].flatMap((title) => {
      const { tid, name, text } = title;
      const stage = titleStageOf(world, player, title);
      if (stage === 'locked') return [];
      const goals = goalsOf(world, title, progressOf(titleGoals[player], tid));
      return { tid, name, text, stage, goals, price: describeGoods(world, title.price) };
    }),
  };
}

/** By NPC id, for the whole zone. */
export function marksOf(world: World, player: number): [npcId: number, mark: Mark][] {
  const { Identity, Npc } = world.components;
  const anyIs = (quests: readonly Quest[], stage: QuestStage): boolean =>
    quests.some((quest) => stageOf(world, player, quest) === stage);
  const marks: [number, Mark][] = [];
  for (const npc of query(world, [Npc])) {
    const { given, received } = world.questBook.at(Npc.placement[npc]);
    const mark = anyIs(received, 'ready')
      ? 'ready'
      : anyIs(given, 'open')
        ? 'open'
        : anyIs(received, 'running') && 'running';
    if (mark && isInPlay(world, npc)) marks.push([Identity.id[npc], mark]);
  }
  return marks;
}
