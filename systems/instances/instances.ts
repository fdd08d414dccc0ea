// R-INSTANCE: a party's own copy of an area.

import { query } from 'bitecs';
import type { InstanceTemplate } from '../../components/instance.ts';
import { OPEN_WORLD } from '../../components/position.ts';
import {
  distanceTo,
  instanceOf,
  isInPlay,
  isMonster,
  isMoving,
  isPlayer,
  markUnsaved,
  NOBODY,
  positionOf,
  retire,
  setInstance,
  spawn,
} from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { isHome } from '../../src/engine/spawn-counts.ts';
import type { World } from '../../src/engine/world.ts';
import type { NpcPlacement } from '../../src/tables/content.ts';
import { Obstacles } from '../../src/terrain/obstacles.ts';
import { tell } from '../chat/speech.ts';
import { requestHandoff } from '../handoff/handoff.ts';
import { destinationOf, forceMove, teleport } from '../movement/motion.ts';
import { relocate } from '../session/presence.ts';
import { addGroup, dismiss, findTemplate, hasRoomForSummons } from '../spawning/monsters.ts';
import { addDefinedNpc } from '../spawning/npcs.ts';

/** Farther from the entrance than this, another teleport has replaced the one that was to bring it there. */
const MAX_DRIFT = 2_000;

/** R-INSTANCE-1: the copy that one of its party is in, or is awaited in. */
function findPartys(world: World, player: number, { name }: InstanceTemplate): number {
  const { Identity, Instance, Social } = world.components;
  const ids = Social.party[player]?.members.map(({ id }) => id) ?? [Identity.id[player]];
  const isTheirs = (instance: number): boolean =>
    Instance.template[instance].name === name &&
    !Instance.isClosing[instance] &&
    ids.some(
      (id) => Instance.awaited[instance].has(id) || Instance.players[instance].has(world.entityById.get(id) ?? NOBODY),
    );
  return Instance.all.members.subarray(0, Instance.all.size).find(isTheirs) ?? NOBODY;
}

function npcsWithin(world: World, template: InstanceTemplate): NpcPlacement[] {
  const { Npc } = world.components;
  const here = [...query(world, [Npc])].filter((npc) => instanceOf(world, npc) === OPEN_WORLD && isInPlay(world, npc));
  const placements = new Set([...world.content.npcs, ...here.map((npc) => Npc.placement[npc])]);
  return [...placements].filter(({ position }) => template.contains(position));
}

/** `NOBODY` if a limit forbids it. */
function open(world: World, template: InstanceTemplate): number {
  const { Instance } = world.components;
  const npcs = npcsWithin(world, template);
  // One that has just closed keeps its entity for this tick.
  const closed = world.retired.filter((entity) => world.holders.Instance.has(entity)).length;
  const limit = world.settings['limits.instances'];
  if (Instance.all.size >= limit || Instance.all.size + closed >= 2 * limit) {
    world.limitHits.instances++;
    return NOBODY;
  }
  if (
    !hasRoomForSummons(
      world,
      template.groups.reduce((sum, { count }) => sum + count, npcs.length),
    )
  )
    return NOBODY;

  // Below 0, as no client is ever told of it.
  const id = -1 - (world.counts.instancesMade++ % 2 ** 31);
  const instance = spawn(world, { kind: 'instance', id, tid: 0, position: template.start });
  setInstance(world, instance, instance);
  Instance.all.add(instance);
  Instance.template[instance] = template;
  Instance.obstacles[instance] = world.obstacles && new Obstacles(world.obstacles.terrain, world.obstacles.doors);
  for (const { monster, ...group } of template.groups) {
    const found = findTemplate(world, monster);
    if (found) addGroup(world, { ...group, template: found, instance });
  }
  for (const placement of npcs) addDefinedNpc(world, placement, instance);
  world.counts.summons += npcs.length;
  return instance;
}

/** A player for whom there is no room is told. */
export function enterInstance(world: World, player: number, template: InstanceTemplate): void {
  if (!isHome(world, template.entrance)) {
    world.components.Player.boundFor[player] = template.name;
    return requestHandoff(world, player, { to: template.entrance });
  }
  const instance = findPartys(world, player, template) || open(world, template);
  if (instance === NOBODY) tell(world, player, `${template.name} is full. Try again in a while.`);
  else relocate(world, player, world.components.Instance.template[instance].start, instance);
}

/** For one who has been handed off to the zone of the entrance. */
function completeEntry(world: World, player: number): void {
  const { boundFor } = world.components.Player;
  const template = world.instanceTemplates.get(boundFor[player] ?? '');
  boundFor[player] = undefined;
  const isAtEntrance = template && distanceTo(world, player, template.entrance.x, template.entrance.z) < MAX_DRIFT;
  if (isAtEntrance && isHome(world, template.entrance)) enterInstance(world, player, template);
}

export function leaveInstance(world: World, player: number): void {
  const instance = instanceOf(world, player);
  if (instance) relocate(world, player, world.components.Instance.template[instance].entrance, OPEN_WORLD);
}

/** R-INSTANCE-3 */
function close(world: World, instance: number): void {
  const { members, obstacles } = world.components.Instance;
  for (const member of members[instance]) {
    if (isMonster(world, member)) dismiss(world, member);
    else if (!isPlayer(world, member)) retire(world, member);
    else leaveInstance(world, member);
  }
  if (obstacles[instance]) world.pathfinder.forget(obstacles[instance]);
}

/** Its move goes on. */
function stepOut(world: World, player: number): void {
  const [isUnderWay, to] = [isMoving(world, player), destinationOf(world, player)];
  teleport(world, player, positionOf(world, player), OPEN_WORLD);
  markUnsaved(world, player);
  if (isUnderWay) forceMove(world, player, to, world.components.Motion.running[player] === 1);
}

/** Those who walk out of an instance's area leave it, and one that is empty ends. */
export const instances: System = {
  name: 'instances',
  run(world) {
    const { all, awaited, isClosing, players, template, waitsUntil } = world.components.Instance;
    for (const player of world.components.Player.arrivedFor.drain()) completeEntry(world, player);
    for (let index = all.size - 1; index >= 0; index--) {
      const instance = all.members[index];
      for (const player of players[instance]) {
        const at = positionOf(world, player);
        if (!template[instance].contains(at)) stepOut(world, player);
      }
      const isWaiting = awaited[instance].size > 0 && world.now < waitsUntil[instance];
      if (isClosing[instance] || (players[instance].size === 0 && !isWaiting)) close(world, instance);
    }
    return all.size;
  },
};
