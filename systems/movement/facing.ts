import { headingTo } from '../../src/base/shape.ts';
import { distanceBetween, isMonster, NOBODY, positionOf, resolve } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { destinationOf, halt, standAt } from './motion.ts';

/** A heading: the one that it holds, or else towards its target, or else along its last move. */
export function facingOf(world: World, creature: number): number {
  const { Attack, Monster, Motion } = world.components;
  const own = isMonster(world, creature) ? Monster.heading[creature] : 0;
  if (isMonster(world, creature) && world.now < Monster.holdsHeadingUntil[creature]) return own;
  const target = resolve(world, Attack.target[creature]);
  if (target !== NOBODY && distanceBetween(world, creature, target) > 0)
    return headingTo(positionOf(world, creature), positionOf(world, target));
  if (Motion.length[creature] === 0) return own;
  return headingTo({ x: Motion.fromX[creature], z: Motion.fromZ[creature] }, destinationOf(world, creature));
}

/** Stops the monster and turns it. Until then it looks that way whatever its target does. */
export function turn(world: World, monster: number, heading: number, until: number): void {
  const { Monster } = world.components;
  const at = positionOf(world, monster);
  halt(world, monster);
  standAt(world, monster, at);
  Monster.heading[monster] = Math.round(heading) % 360;
  Monster.holdsHeadingUntil[monster] = until;
  world.events.toWatchers(monster, { kind: 'turned', at, heading: Monster.heading[monster] });
}
