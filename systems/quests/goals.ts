// Counting towards the goals of quests and titles.

import type { DoneAt, Progress } from '../../src/contracts/characters.ts';
import { unixMsOf } from '../../src/engine/clock.ts';
import { markUnsaved } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Goal, MonsterMatch, Task } from '../../src/tables/quest.ts';
import { tell } from '../chat/speech.ts';
import { countInBag } from '../items/exchange.ts';
import { nameOfItem } from '../session/character-rules.ts';
import { findTemplate } from '../spawning/monsters.ts';
import { templateOf } from '../stats/stats.ts';

const LISTS = [
  { field: 'quests', book: 'quests', event: 'questProgressed' },
  { field: 'titleGoals', book: 'titles', event: 'titleProgressed' },
] as const;

export const progressOf = (list: readonly Progress[], tid: number): Progress | undefined =>
  list.find((progress) => progress.tid === tid);

export const without = (list: readonly Progress[], tid: number): Progress[] =>
  list.filter((progress) => progress.tid !== tid);

export const newProgress = (world: World, { tid, goals }: Task): Progress => ({
  tid,
  counts: goals.map(() => 0),
  takenAt: unixMsOf(world),
});

export const isMet = ({ goals }: Task, { counts }: Progress): boolean =>
  goals.every(({ count }, index) => counts[index] >= count);

export function noteChange(world: World, player: number): void {
  world.components.Journal.stale.add(player);
  markUnsaved(world, player);
}

/** R-QUEST-1 and R-TITLE-1. Returns what to tell a player who does not meet the requirements. */
export function findUnmet(world: World, player: number, task: Task, done: DoneAt | undefined): string | undefined {
  const level = world.components.Stats.level[player];
  const { race = 0, class: characterClass = 0 } = templateOf(world, player) ?? {};
  if (level < task.minLevel) return `That needs level ${task.minLevel}.`;
  if (task.maxLevel > 0 && level > task.maxLevel) return `That is for levels up to ${task.maxLevel}.`;
  if (task.races.length > 0 && !task.races.includes(race)) return 'That is not for your race.';
  if (task.classes.length > 0 && !task.classes.includes(characterClass)) return 'That is not for your class.';
  return task.after.every((tid) => done?.[tid] !== undefined) ? undefined : 'Another must be done before that.';
}

/** Sets each running goal's count to what `next` returns, up to what it needs, and tells the player of any change. */
export function recount(world: World, player: number, next: (goal: Goal, count: number, task: Task) => number): void {
  for (const { field, book, event } of LISTS) {
    const column = world.components.Journal[field];
    for (const before of column[player]) {
      const task = world.questBook[book].get(before.tid);
      const had = (index: number): number => before.counts[index] ?? 0;
      const counts = task?.goals.map((goal, index) => Math.min(goal.count, next(goal, had(index), task)));
      if (!task || !counts || counts.every((count, index) => count === before.counts[index])) continue;

      const progress = { ...before, counts };
      column[player] = column[player].with(column[player].indexOf(before), progress);
      noteChange(world, player);
      world.events.toSelf(player, { kind: event, progress });
      if (book === 'titles') continue;
      for (const [index, goal] of task.goals.entries())
        if (counts[index] > had(index))
          tell(world, player, `${task.name}: ${describeProgress(world, goal, counts[index])}`);
      if (isMet(task, progress) && !isMet(task, before)) tell(world, player, `${task.name} is ready to hand in.`);
    }
  }
}

export function credit(
  world: World,
  player: number,
  amount: number,
  matches: (goal: Goal, task: Task) => boolean,
): void {
  recount(world, player, (goal, count, task) => count + (matches(goal, task) ? amount : 0));
}

/** For the goals that follow from what the player has and is now. */
export function recountHeld(world: World, player: number): void {
  const { Inventory, Journal, Stats } = world.components;
  recount(world, player, (goal, count) => {
    if (goal.kind === 'collect') return countInBag(Inventory.items[player], goal.tid);
    // One that is done only once could never be counted otherwise.
    if (goal.kind === 'quest' && world.questBook.quests.get(goal.tid)?.isDaily === false)
      return Journal.questsDone[player]?.[goal.tid] === undefined ? 0 : goal.count;
    return goal.kind === 'level' ? Stats.level[player] : count;
  });
}

export function describeGoal(world: World, goal: Goal): string {
  const monsterName = (match: MonsterMatch): string => findTemplate(world, match)?.name ?? `${match}`;
  if (goal.text !== undefined) return goal.text;
  switch (goal.kind) {
    case 'kill':
      return `Kill ${goal.monsters.map(monsterName).join(' or ')}`;
    case 'collect':
      return `Collect ${nameOfItem(world.content, goal.tid)}`;
    case 'loot':
      return `Loot ${nameOfItem(world.content, goal.tid)}`;
    case 'use':
      return `Use ${nameOfItem(world.content, goal.tid)}`;
    case 'quest':
      return `Finish ${world.questBook.quests.get(goal.tid)?.name ?? 'a quest'}`;
    case 'talk':
      return `Talk to ${goal.npc.replaceAll('*', '').trim()}`;
    case 'reach':
      return `Reach ${goal.place.x}, ${goal.place.z}`;
    case 'escort':
      return `Lead ${monsterName(goal.monster)} to ${goal.place.x}, ${goal.place.z}`;
    case 'level':
      return 'Reach level';
  }
}

export const describeProgress = (world: World, goal: Goal, count = 0): string =>
  `${describeGoal(world, goal)} (${count}/${goal.count})`;
