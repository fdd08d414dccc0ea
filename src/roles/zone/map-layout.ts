import { OPEN_WORLD } from '../../../components/position.ts';
import { type InstanceRow, MAX_INSTANCE_ROWS, type MapLayout } from '../../contracts/inspector.ts';
import { isAlive, isMonster, NOBODY, nameOf, obstaclesIn } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';

const MAX_NAMES = 8;

/** The console knows an instance by a number from 1, which is not reused as its entity is. The open world is 0. */
export const numberOf = (world: World, instance: number): number =>
  instance === OPEN_WORLD ? 0 : -world.components.Identity.id[instance];

/** Undefined if it has ended. */
export function instanceNumbered(world: World, number: number): number | undefined {
  const instance = number === 0 ? OPEN_WORLD : (world.entityById.get(-number) ?? NOBODY);
  return number === 0 || world.components.Instance.all.has(instance) ? instance : undefined;
}

export function layoutOf(world: World, number: number): MapLayout {
  const { all } = world.components.Instance;
  const shown = instanceNumbered(world, number);
  const obstacles = shown === undefined ? undefined : obstaclesIn(world, shown);
  const listed = new Set([
    ...(shown ? [shown] : []),
    ...all.members.subarray(0, Math.min(all.size, MAX_INSTANCE_ROWS)),
  ]);
  return {
    doors: obstacles
      ? [...obstacles.doors.byName.values()].map((door) => ({ ...door, isOpen: obstacles.isDoorOpen(door) }))
      : [],
    instanceCount: all.size,
    instances: [...listed].slice(0, MAX_INSTANCE_ROWS).map((instance) => rowOf(world, instance)),
  };
}

function rowOf(world: World, instance: number): InstanceRow {
  const { members, players, template } = world.components.Instance;
  let monsters = 0;
  for (const member of members[instance]) if (isMonster(world, member) && isAlive(world, member)) monsters++;
  return {
    number: numberOf(world, instance),
    name: template[instance].name,
    players: players[instance].size,
    playerNames: [...players[instance]].slice(0, MAX_NAMES).map((player) => nameOf(world, player)),
    monsters,
  };
}
