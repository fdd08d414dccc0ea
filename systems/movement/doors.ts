// R-DOOR

import { OPEN_WORLD } from '../../components/position.ts';
import { instanceOf, isPlayer, obstaclesIn, positionOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { type Door, Doors } from '../../src/terrain/doors.ts';
import { Obstacles } from '../../src/terrain/obstacles.ts';
import { edgeOf, Terrain, TILE_SIZE } from '../../src/terrain/terrain.ts';
import { destinationOf, forceMove, teleport } from './motion.ts';
import { goalOf, takePath } from './paths.ts';

export function setDoor(world: World, door: Door, instance: number, isOpen: boolean): void {
  const obstacles = obstaclesIn(world, instance);
  if (!obstacles || obstacles.isDoorOpen(door) === isOpen) return;
  obstacles.doorStates.set(door.name, isOpen);
  world.pathfinder.forget(obstacles);
  if (!isOpen) clearDoorway(world, door, instance, obstacles);
  world.bus.emit({ kind: 'doorChanged', instance, name: door.name });
}

/** Replaces all of the world's doors. One that keeps its name stays as it was set. */
export function setDoors(world: World, list: readonly Door[]): void {
  const { all, obstacles: ofInstance } = world.components.Instance;
  const [before, doors] = [world.obstacles?.doors.byName ?? new Map(), new Doors(list)];
  const isNew = (door: Door): boolean => JSON.stringify(door) !== JSON.stringify(before.get(door.name));
  const changed = [...doors.byName.values()].filter(isNew);
  if (changed.length === 0 && doors.byName.size === before.size) return;

  const { terrain } = (world.obstacles ??= new Obstacles(new Terrain()));
  for (const instance of [OPEN_WORLD, ...all.members.subarray(0, all.size)]) {
    const obstacles = instance === OPEN_WORLD ? world.obstacles : (ofInstance[instance] ??= new Obstacles(terrain));
    obstacles.doors = doors;
    world.pathfinder.forget(obstacles);
    for (const door of changed) if (!obstacles.isDoorOpen(door)) clearDoorway(world, door, instance, obstacles);
  }
  world.bus.emit({ kind: 'doorChanged', instance: OPEN_WORLD, name: undefined });
}

/** Moves out whoever stands in a door that has closed, and turns aside whoever was about to pass. */
function clearDoorway(
  world: World,
  { tileX, tileZ, width, depth }: Door,
  instance: number,
  obstacles: Obstacles,
): void {
  const { Motion, Position } = world.components;
  const { players, nonPlayers } = world.aoi;
  const [x, z] = [edgeOf(tileX + width / 2), edgeOf(tileZ + depth / 2)];
  for (const layer of [players, nonPlayers])
    for (const entity of layer.found.slice(0, layer.collect(x, z, instance, (width + depth) * TILE_SIZE))) {
      const isInside = !obstacles.isOpenAt(Position.x[entity], Position.z[entity]);
      if (isInside && world.holders.Motion.has(entity)) teleport(world, entity, positionOf(world, entity));
    }

  for (const mover of Motion.movers.members.slice(0, Motion.movers.size)) {
    if (instanceOf(world, mover) !== instance) continue;
    if (obstacles.isClear(Position.x[mover], Position.z[mover], Motion.toX[mover], Motion.toZ[mover])) continue;
    const running = Motion.running[mover] === 1;
    if (isPlayer(world, mover)) forceMove(world, mover, destinationOf(world, mover), running);
    else takePath(world, mover, goalOf(world, mover), running);
  }
}
