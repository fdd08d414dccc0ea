// What a client with `hasQuestUi` is shown.

import { query } from 'bitecs';
import type { Progress } from '../../src/contracts/characters.ts';
import type { GoalView, JournalView, Mark, QuestView, TitleView } from '../../src/contracts/journal.ts';
import { distanceBetween, isInPlay, nameOf } from '../../src/engine/entities.ts';
import { isNpcMatch } from '../../src/engine/quest-book.ts';
import type { World } from '../../src/engine/world.ts';
import type { NpcPlacement } from '../../src/tables/content.ts';
import {
  type Goal,
  MAX_RUNNING_QUESTS,
  MAX_TITLES,
  NO_GOODS,
  type Quest,
  type Task,
  type Title,
} from '../../src/tables/quest.ts';
import { describeGoods } from '../items/exchange.ts';
import { describeGoal, progressOf } from './goals.ts';
import { describeReward } from './menus.ts';
import { type QuestStage, stageOf } from './quests.ts';
import { titleStageOf } from './titles.ts';

const npcsOf = (world: World): number[] =>
  Array.from(query(world, [world.components.Npc])).filter((npc) => isInPlay(world, npc));

function nearestNpc(world: World, player: number, fits: (npc: NpcPlacement) => boolean): QuestView['receiver'] {
  const { Npc, Position } = world.components;
  const npc = npcsOf(world)
    .filter((one) => fits(Npc.placement[one]))
    .sort((a, b) => distanceBetween(world, player, a) - distanceBetween(world, player, b))
    .at(0);
  return npc === undefined ? npc : { name: nameOf(world, npc), place: { x: Position.x[npc], z: Position.z[npc] } };
}

function placeOf(world: World, player: number, goal: Goal): GoalView['place'] {
  if (goal.kind === 'talk') return nearestNpc(world, player, (npc) => isNpcMatch(goal.npc, npc))?.place;
  return 'place' in goal ? { x: goal.place.x, z: goal.place.z } : undefined;
}

function goalsOf(world: World, player: number, { goals }: Task, progress: Progress | undefined): GoalView[] {
  return goals.map((goal, index) => {
    const count = progress?.counts[index] ?? 0;
    const place = progress && count < goal.count ? placeOf(world, player, goal) : undefined;
    return { text: describeGoal(world, goal), count, needed: goal.count, place };
  });
}

function questsOf(world: World, player: number): QuestView[] {
  const book = world.questBook;
  const running = world.components.Journal.quests[player];
  const open = [...book.quests.values()].filter((one) => one.needsNoNpc && stageOf(world, player, one) === 'open');
  const listed = [...running.flatMap(({ tid }) => book.quests.get(tid) ?? []), ...open.slice(0, MAX_RUNNING_QUESTS)];
  return listed.map((quest) => {
    const { tid, name, text, needsNoNpc } = quest;
    const stage = stageOf(world, player, quest) as QuestView['stage'];
    const receives = (npc: NpcPlacement): boolean => book.at(npc).received.includes(quest);
    return {
      tid,
      name,
      text,
      stage,
      needsNoNpc,
      goals: goalsOf(world, player, quest, progressOf(running, tid)),
      reward: describeReward(world, quest),
      choices: quest.choices.map((stack) => describeGoods(world, { ...NO_GOODS, items: [stack] })),
      receiver: stage === 'ready' && !needsNoNpc ? nearestNpc(world, player, receives) : undefined,
    };
  });
}

function titleViewOf(
  world: World,
  player: number,
  title: Title,
  stage: TitleView['stage'],
  progress?: Progress,
): TitleView {
  const { tid, name, text } = title;
  const goals = stage === 'owned' || stage === 'worn' ? [] : goalsOf(world, player, title, progress);
  return { tid, name, text, stage, goals, price: describeGoods(world, title.price) };
}

/** The player's own come first, and those that are open to it fill what room is left. */
function titlesOf(world: World, player: number): TitleView[] {
  const { titles, titleViews } = world.questBook;
  const running = new Map(world.components.Journal.titleGoals[player].map((progress) => [progress.tid, progress]));
  const [own, open]: TitleView[][] = [[], []];
  for (const title of titles.values()) {
    const stage = titleStageOf(world, player, title);
    if (stage === 'locked') continue;
    const progress = running.get(title.tid);
    const views = titleViews.get(progress ?? title) ?? {};
    titleViews.set(progress ?? title, views);
    (stage === 'open' ? open : own).push((views[stage] ??= titleViewOf(world, player, title, stage, progress)));
  }
  return [...own, ...open].slice(0, MAX_TITLES);
}

function marksOf(world: World, player: number): Map<number, Mark> {
  const { Identity, Npc } = world.components;
  const anyIs = (quests: readonly Quest[], stage: Mark & QuestStage): Mark | undefined =>
    quests.some((quest) => stageOf(world, player, quest) === stage) ? stage : undefined;
  const marks = new Map<number, Mark>();
  for (const npc of npcsOf(world)) {
    const { given, received } = world.questBook.at(Npc.placement[npc]);
    const mark = anyIs(received, 'ready') ?? anyIs(given, 'open') ?? anyIs(received, 'running');
    if (mark) marks.set(Identity.id[npc], mark);
  }
  return marks;
}

/** Its marks are those of the whole zone. */
export function journalOf(world: World, player: number): JournalView {
  return {
    quests: new Map(questsOf(world, player).map((quest) => [quest.tid, quest])),
    titles: new Map(titlesOf(world, player).map((title) => [title.tid, title])),
    marks: marksOf(world, player),
    titleNames: new Map([...world.questBook.titles].map(([tid, { name }]) => [tid, name])),
  };
}
