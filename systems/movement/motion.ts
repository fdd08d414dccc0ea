import type { Spot } from '../../src/base/shape.ts';
import { headingTo, stepFrom } from '../../src/base/shape.ts';
import {
  distanceTo,
  hasState,
  instanceOf,
  isCasting,
  isMoving,
  obstaclesIn,
  obstaclesOf,
  positionOf,
  setInstance,
  setPosition,
} from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { isOnMap, type Point } from '../../src/tables/content.ts';
import { STOPS_MOVES } from '../../src/tables/effects.ts';
import { clampToMap } from './scatter.ts';

/** R-MOVE-1 */
export function unitsPerSecond(world: World, creature: number, running: boolean): number {
  const { Stats } = world.components;
  return (running ? Stats.runSpeed[creature] : Stats.walkSpeed[creature]) / 10;
}

export function destinationOf(world: World, creature: number): Point {
  const { toX, toY, toZ } = world.components.Motion;
  return { x: toX[creature], y: toY[creature], z: toZ[creature] };
}

/** Follows a change of position in the grid. */
export function updateCell(world: World, entity: number): void {
  const { players, nonPlayers } = world.aoi;
  if (nonPlayers.has(entity)) nonPlayers.put(entity);
  else if (players.has(entity)) players.put(entity);
}

function planMove(world: World, creature: number, to: Point): void {
  const { Motion, Position } = world.components;
  Motion.fromX[creature] = Position.x[creature];
  Motion.fromY[creature] = Position.y[creature];
  Motion.fromZ[creature] = Position.z[creature];
  Motion.toX[creature] = to.x;
  Motion.toY[creature] = to.y;
  Motion.toZ[creature] = to.z;
  Motion.length[creature] = distanceTo(world, creature, Motion.toX[creature], Motion.toZ[creature]);
  Motion.covered[creature] = 0;
}

/** Sets off without telling anyone. */
export function startMove(world: World, creature: number, to: Point, running: boolean): void {
  planMove(world, creature, to);
  world.components.Motion.running[creature] = running ? 1 : 0;
  world.components.Motion.movers.add(creature);
}

/** Puts a creature somewhere, standing still, without telling anyone. */
export function standAt(world: World, creature: number, at: Point): void {
  setPosition(world, creature, at);
  planMove(world, creature, at);
  updateCell(world, creature);
  world.components.Motion.movers.delete(creature);
  world.components.Motion.onPath.delete(creature);
}

/** R-STATUS-5 and R-SKILL-7 */
export function isHeld(world: World, creature: number): boolean {
  return hasState(world, creature, STOPS_MOVES) || isCasting(world, creature);
}

/** R-TERRAIN-2: where a straight move that aims there ends. */
export function clipMove(world: World, creature: number, aim: Point): Point {
  const to = isOnMap(aim) ? aim : { x: clampToMap(aim.x), y: aim.y, z: clampToMap(aim.z) };
  return obstaclesOf(world, creature)?.clip(positionOf(world, creature), to) ?? to;
}

/** Sets off on one leg of a path, or on a move that is clear. One with no speed stays where it is (T-CHAR-4). */
export function beginLeg(world: World, creature: number, to: Point, running: boolean): void {
  if (unitsPerSecond(world, creature, running) === 0) return halt(world, creature);
  startMove(world, creature, to, running);
  world.events.toAll(creature, { kind: 'moved', from: positionOf(world, creature), to, running, echo: undefined });
}

/** The server moves a creature in a straight line, as far as that is clear, whether it is held or not. */
export function forceMove(world: World, creature: number, aim: Point, running: boolean): void {
  const to = clipMove(world, creature, aim);
  world.components.Motion.onPath.delete(creature);
  // Against a wall, each new try would be a packet to every watcher.
  if (to !== aim && distanceTo(world, creature, to.x, to.z) < 1) halt(world, creature);
  else beginLeg(world, creature, to, running);
}

export function halt(world: World, creature: number): void {
  if (!isMoving(world, creature)) return;
  const at = positionOf(world, creature);
  standAt(world, creature, at);
  world.events.toAll(creature, { kind: 'halted', at, echo: undefined });
}

/** R-TERRAIN-4. Undefined for a place so deep in a wall that nothing open is near. */
export function openPlaceNear(world: World, place: Point, instance: number): Point | undefined {
  const obstacles = obstaclesIn(world, instance);
  return obstacles ? obstacles.nearestOpen(place) : place;
}

/** To the nearest open place, if there is one. A player may change its instance too, which never fails. */
export function teleport(world: World, creature: number, to: Point, instance = instanceOf(world, creature)): void {
  const from = instanceOf(world, creature);
  const at = openPlaceNear(world, to, instance) ?? (instance === from ? undefined : to);
  if (!at) return;
  if (instance !== from) setInstance(world, creature, instance);
  standAt(world, creature, at);
  world.events.toAll(creature, { kind: 'placed', at });
  world.aoi.toRescan.push(creature);
  if (instance !== from) world.bus.emit({ kind: 'changedInstance', player: creature, from, to: instance });
}

/** The point that far from the creature, straight away from `from`. If it stands there, in any direction. */
export function awayFrom(world: World, creature: number, from: Spot, distance: number): Point {
  const at = positionOf(world, creature);
  const isOnTop = at.x === from.x && at.z === from.z;
  const { x, z } = stepFrom(at, isOnTop ? world.random.between(0, 360) : headingTo(from, at), distance);
  return { x: clampToMap(x), y: at.y, z: clampToMap(z) };
}
