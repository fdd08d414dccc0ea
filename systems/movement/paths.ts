// R-PATH: going round obstacles, one straight leg after another.

import { distanceTo, isMonster, isMoving, obstaclesOf, positionOf } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { isOnMap, type Point } from '../../src/tables/content.ts';
import { Extent } from '../../src/terrain/pathfinder.ts';
import { beginLeg, destinationOf, forceMove, halt, isHeld, startMove, teleport } from './motion.ts';

/** Where its path ends, or else its last move. */
export function goalOf(world: World, creature: number): Point {
  const { goalX, goalY, goalZ, onPath } = world.components.Motion;
  if (!onPath.has(creature)) return destinationOf(world, creature);
  return { x: goalX[creature], y: goalY[creature], z: goalZ[creature] };
}

/** The server moves a creature, unless it is held. */
export function travelTo(world: World, creature: number, aim: Point, running: boolean): void {
  if (!isHeld(world, creature)) takePath(world, creature, aim, running);
}

/** Whether it is held or not. Returns false if there is no path, and it goes as far as it can in a straight line. */
export function takePath(world: World, creature: number, aim: Point, running: boolean): boolean {
  const { Attack, Motion } = world.components;
  const obstacles = obstaclesOf(world, creature);
  const goal = isOnMap(aim) && obstacles?.nearestOpen({ x: Math.fround(aim.x), y: aim.y, z: Math.fround(aim.z) });
  if (!obstacles || !goal) {
    forceMove(world, creature, aim, running);
    return true;
  }
  const from = positionOf(world, creature);
  const extent = Attack.attackers.has(creature) ? Extent.chase : Extent.far;
  const stop = world.pathfinder.nextStop(obstacles, from, goal, extent);
  if (stop === 'none' && isGoingHome(world, creature, goal)) teleport(world, creature, goal);
  else if (stop === 'none' || stop === goal) forceMove(world, creature, goal, running);
  else {
    if (stop === 'later') wait(world, creature, running);
    else if (!isHeadingFor(world, creature, stop, running)) beginLeg(world, creature, { y: from.y, ...stop }, running);
    [Motion.goalX[creature], Motion.goalY[creature], Motion.goalZ[creature]] = [goal.x, goal.y, goal.z];
    if (isMoving(world, creature)) Motion.onPath.add(creature);
  }
  return stop !== 'none';
}

/** R-PATH-3 */
function isGoingHome(world: World, creature: number, { x, z }: Point): boolean {
  const { Attack, Monster } = world.components;
  const isAtPeace = isMonster(world, creature) && !Monster.threat[creature] && !Attack.attackers.has(creature);
  return isAtPeace && x === Monster.homeX[creature] && z === Monster.homeZ[creature];
}

function isHeadingFor(world: World, creature: number, { x, z }: Omit<Point, 'y'>, running: boolean): boolean {
  const { Motion } = world.components;
  const isSamePace = isMoving(world, creature) && Motion.running[creature] === Number(running);
  return isSamePace && Motion.toX[creature] === x && Motion.toZ[creature] === z;
}

/** It counts as moving meanwhile, so that scripts do not take it for idle. */
function wait(world: World, creature: number, running: boolean): void {
  const { toX, toZ } = world.components.Motion;
  if (distanceTo(world, creature, toX[creature], toZ[creature]) > 0) halt(world, creature);
  startMove(world, creature, positionOf(world, creature), running);
}

/** Begins the next leg of those who have come to the end of one. */
export const paths: System = {
  name: 'paths',
  run(world) {
    const { covered, length, onPath, running } = world.components.Motion;
    if (onPath.size === 0) return 0;
    const due = onPath.members.slice(0, onPath.size).filter((mover) => covered[mover] === length[mover]);
    // From another one in each tick, so that the same ones are not always left when the budget runs out.
    for (let index = 0; index < due.length; index++) {
      const mover = due[(index + world.tick * 101) % due.length];
      takePath(world, mover, goalOf(world, mover), running[mover] === 1);
    }
    return due.length;
  },
};
