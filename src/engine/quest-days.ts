// R-QUEST-6

import type { Quest } from '../tables/quest.ts';
import { HOUR_MS, unixMsOf } from './clock.ts';
import type { World } from './world.ts';

/** A number that rises when daily quests can be taken again. */
export function questDayOf({ settings }: World, unixMs: number): number {
  return Math.floor((unixMs / HOUR_MS - settings['quests.reset_hour']) / 24);
}

export function isDone(world: World, player: number, { tid, isDaily }: Pick<Quest, 'tid' | 'isDaily'>): boolean {
  const doneAt = world.components.Journal.questsDone[player]?.[tid];
  return doneAt !== undefined && (!isDaily || questDayOf(world, doneAt) >= questDayOf(world, unixMsOf(world)));
}
