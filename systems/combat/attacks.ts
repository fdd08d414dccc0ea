import { handleOf, isPlayer, NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { halt } from '../movement/motion.ts';

/** The combat system then approaches the target and strikes it or, with `followsAt`, only follows it. */
export function startAttack(world: World, attacker: number, target: number, followsAt = 0): void {
  const { Attack } = world.components;
  Attack.followsAt[attacker] = followsAt;
  const handle = handleOf(world, target);
  if (Attack.target[attacker] === handle) return;
  Attack.target[attacker] = handle;
  // No approach is planned for this target yet.
  Attack.aimX[attacker] = Number.POSITIVE_INFINITY;
  Attack.replanAt[attacker] = 0;
  Attack.attackers.add(attacker);
  if (isPlayer(world, target)) world.aoi.hunters.push(attacker);
}

export function stopAttack(world: World, attacker: number): void {
  world.components.Attack.target[attacker] = NOBODY;
  world.components.Attack.attackers.delete(attacker);
}

/** Ends the attack and any approach with it. */
export function standDown(world: World, attacker: number): void {
  stopAttack(world, attacker);
  halt(world, attacker);
}

/** It keeps its target, but neither closes in nor swings until then. */
export function windUp(world: World, attacker: number, until: number): void {
  const { busyUntil } = world.components.Attack;
  halt(world, attacker);
  busyUntil[attacker] = Math.max(busyUntil[attacker], until);
}
