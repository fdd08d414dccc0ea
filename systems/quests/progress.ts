import { unixMsOf } from '../../src/engine/clock.ts';
import { distanceTo, isAlive, isInPlay, isPlayer, NOBODY } from '../../src/engine/entities.ts';
import { isNpcMatch } from '../../src/engine/quest-book.ts';
import { questDayOf } from '../../src/engine/quest-days.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import type { Death } from '../../src/engine/world-events.ts';
import { hasQuestUi } from '../dialogs/dialogs.ts';
import { countInBag } from '../items/exchange.ts';
import { give } from '../items/inventory.ts';
import { sharersOf } from '../loot/sharing.ts';
import { recomputeAndShowStats } from '../stats/stats.ts';
import { endEscort, leadEscort } from './escorts.ts';
import { credit, recount, recountHeld } from './goals.ts';
import { journalOf } from './journal.ts';
import { offerQuests } from './menus.ts';
import { abandonQuest } from './quests.ts';
import { advanceAutomaticTitles } from './titles.ts';

/** A player runs 150 units in that time. */
const TICKS_PER_TRAVEL_CHECK = 5;

/** R-QUEST-2 and R-QUEST-3 */
function countKill(world: World, death: Death): void {
  const { Inventory, Journal, Monster } = world.components;
  const { definedAs, tid } = Monster.template[death.victim];
  const killed = definedAs ?? tid;
  for (const player of sharersOf(world, death)) {
    credit(world, player, 1, (goal) => goal.kind === 'kill' && goal.monsters.includes(killed));
    for (const running of Journal.quests[player]) {
      const quest = world.questBook.quests.get(running.tid);
      for (const drop of quest?.drops ?? []) {
        const isWanted = drop.monsters.includes(killed) && countInBag(Inventory.items[player], drop.tid) < drop.count;
        if (isWanted && 100 * world.random.fraction() < drop.percent)
          give(world, player, { tid: drop.tid, count: 1 }, { cause: 'quest', other: quest?.name });
      }
    }
  }
}

/** Returns whether the player still has a place to reach. */
function followTravel(world: World, player: number): boolean {
  let isTravelling = false;
  for (const { tid } of world.components.Journal.quests[player]) {
    const quest = world.questBook.quests.get(tid);
    const escort = quest && leadEscort(world, player, quest);
    if (escort === 'leading') isTravelling = true;
    else if (quest && escort === 'lost') abandonQuest(world, player, quest, 'failed, as the one you led is lost');
    // A reload may have removed the goal.
    else endEscort(world, player, tid);
  }
  recount(world, player, (goal, count) => {
    if (goal.kind !== 'reach' || count >= goal.count) return count;
    isTravelling = true;
    const isThere = isAlive(world, player) && distanceTo(world, player, goal.place.x, goal.place.z) <= goal.radius;
    return isThere ? goal.count : count;
  });
  return isTravelling;
}

export function refreshEveryJournal(world: World): void {
  for (const player of world.names.everyone()) world.components.Journal.stale.add(player);
}

function refresh(world: World, player: number): void {
  recountHeld(world, player);
  advanceAutomaticTitles(world, player);
  // A reload may have changed what its title gives.
  if (world.components.Journal.wornTitle[player]?.tid) recomputeAndShowStats(world, player);
  world.components.Journal.travellers.add(player);
  if (hasQuestUi(world, player))
    world.events.toSelf(player, { kind: 'journalChanged', journal: journalOf(world, player) });
}

export const quests: System = {
  name: 'quests',
  run(world) {
    const { Identity, Journal, Npc } = world.components;
    const { stale, travellers } = Journal;
    const now = unixMsOf(world);
    if (questDayOf(world, now) !== questDayOf(world, now - world.tickMs)) refreshEveryJournal(world);
    if (!world.questBook.isEmpty)
      for (const death of world.bus.of('killed'))
        if (death.earner !== NOBODY && !isPlayer(world, death.victim)) countKill(world, death);

    // A player may have talked to several in one tick, and only the last dialog is shown.
    const lastTalks = new Map<number, number>();
    for (const { player, npc } of world.bus.of('talked')) {
      if (!isInPlay(world, player)) continue;
      credit(world, player, 1, (goal) => goal.kind === 'talk' && isNpcMatch(goal.npc, Npc.placement[npc]));
      lastTalks.set(player, Identity.id[npc]);
    }
    if (world.tick % TICKS_PER_TRAVEL_CHECK === 0)
      for (let index = travellers.size - 1; index >= 0; index--)
        if (!followTravel(world, travellers.members[index])) travellers.delete(travellers.members[index]);

    for (let index = 0; index < stale.size; index++) refresh(world, stale.members[index]);
    const refreshed = stale.drain().length;
    for (const [player, npcId] of lastTalks) offerQuests(world, player, npcId);
    return refreshed;
  },
};
