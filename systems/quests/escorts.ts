// R-QUEST-7: a monster that follows a player to a place.

import { Faction } from '../../components/monster.ts';
import {
  distanceBetween,
  distanceTo,
  handleOf,
  instanceOf,
  isAlive,
  NOBODY,
  positionOf,
  resolve,
} from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Goal, Quest } from '../../src/tables/quest.ts';
import { moveHome } from '../ai/script-actions.ts';
import { follow } from '../ai/steering.ts';
import { membersHere } from '../social/parties.ts';
import { addGroup, dismiss, findTemplate, hasRoomForSummons } from '../spawning/monsters.ts';
import { credit, progressOf } from './goals.ts';

const FOLLOWS_AT = 250;
const LOST_AT = 5_000;

type EscortGoal = Goal & { readonly kind: 'escort' };

/** The first that the player has not met. Those of one quest are led one after the other. */
function nextGoalOf(world: World, player: number, { tid, goals }: Quest): EscortGoal | undefined {
  const counts = progressOf(world.components.Journal.quests[player], tid)?.counts;
  return goals.find((goal, index): goal is EscortGoal => goal.kind === 'escort' && !counts?.[index]);
}

export function findEscortRefusal(world: World, player: number, quest: Quest): string | undefined {
  const goal = nextGoalOf(world, player, quest);
  const isPossible = !goal || (findTemplate(world, goal.monster) && hasRoomForSummons(world, 1));
  return isPossible ? undefined : 'Nobody is ready to be led just now.';
}

export function startEscort(world: World, player: number, quest: Quest): void {
  const goal = nextGoalOf(world, player, quest);
  const template = goal && findTemplate(world, goal.monster);
  if (!template || !hasRoomForSummons(world, 1)) return;
  const centre = positionOf(world, player);
  const group = { template, centre, radius: FOLLOWS_AT, count: 1, faction: Faction.players, rewards: false };
  const [monster] = addGroup(world, { instance: instanceOf(world, player), ...group });
  (world.components.Journal.escorts[player] ??= new Map()).set(quest.tid, handleOf(world, monster));
}

export function endEscort(world: World, player: number, tid: number): void {
  const escorts = world.components.Journal.escorts[player];
  const monster = resolve(world, escorts?.get(tid) ?? NOBODY);
  if (monster !== NOBODY) dismiss(world, monster);
  escorts?.delete(tid);
}

/** Returns `lost` if the monster has died or been left behind. */
export function leadEscort(world: World, player: number, quest: Quest): 'leading' | 'lost' | undefined {
  const goal = nextGoalOf(world, player, quest);
  if (!goal) return undefined;
  const monster = resolve(world, world.components.Journal.escorts[player]?.get(quest.tid) ?? NOBODY);
  if (monster === NOBODY || distanceBetween(world, monster, player) > LOST_AT) return 'lost';
  if (distanceTo(world, monster, goal.place.x, goal.place.z) <= goal.radius) {
    const isLeadingToo = (member: number): boolean =>
      world.components.Journal.escorts[member]?.has(quest.tid) === true &&
      nextGoalOf(world, member, quest) === goal &&
      distanceBetween(world, member, monster) <= LOST_AT;
    for (const member of new Set([player, ...membersHere(world, player).filter(isLeadingToo)])) {
      credit(world, member, goal.count, (other, task) => task === quest && other === goal);
      endEscort(world, member, quest.tid);
      startEscort(world, member, quest);
    }
    return 'leading';
  }
  // Its leash goes along with it.
  moveHome(world, monster, positionOf(world, monster));
  if (!world.components.Monster.threat[monster] && isAlive(world, player))
    follow(world, monster, player, FOLLOWS_AT, 0);
  return 'leading';
}
