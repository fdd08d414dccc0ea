// Scripts' control of a monster's movement and target. In a fight, the built-in AI takes over again afterwards.

import { distanceTo, handleOf, isMoving } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Point } from '../../src/tables/content.ts';
import { standDown, startAttack, stopAttack } from '../combat/attacks.ts';
import { awayFrom, halt, unitsPerSecond } from '../movement/motion.ts';
import { travelTo } from '../movement/paths.ts';
import { addThreat, rememberedBy } from './threat.ts';

/** A script may ask for the same move in every tick, and each new one is a packet to every watcher. */
const SAME_MOVE_SHARE = 0.1;

function steerFor(world: World, monster: number, ms: number): void {
  const { steeredUntil, threat } = world.components.Monster;
  // Outside a fight nothing is locked, so that a walking monster still retaliates at once.
  steeredUntil[monster] = threat[monster] ? world.now + ms : 0;
}

export function steerTo(world: World, monster: number, to: Point, running: boolean): void {
  const { Motion } = world.components;
  const distance = distanceTo(world, monster, Math.fround(to.x), Math.fround(to.z));
  const speed = unitsPerSecond(world, monster, running);
  stopAttack(world, monster);
  steerFor(world, monster, speed === 0 ? 0 : (1_000 * distance) / speed);
  const isOnPath = Motion.onPath.has(monster);
  const changeX = to.x - (isOnPath ? Motion.goalX : Motion.toX)[monster];
  const changeZ = to.z - (isOnPath ? Motion.goalZ : Motion.toZ)[monster];
  const change = Math.sqrt(changeX * changeX + changeZ * changeZ);
  const isOnItsWay =
    isMoving(world, monster) && Motion.running[monster] === Number(running) && change <= distance * SAME_MOVE_SHARE;
  if (distance === 0) halt(world, monster);
  else if (!isOnItsWay) travelTo(world, monster, to, running);
}

export function flee(world: World, monster: number, from: Point, distance: number): void {
  steerTo(world, monster, awayFrom(world, monster, from, distance), true);
}

export function follow(world: World, monster: number, leader: number, distance: number, ms: number): void {
  startAttack(world, monster, leader, distance);
  steerFor(world, monster, ms);
}

export function setOn(world: World, monster: number, foe: number, ms: number): void {
  const handle = handleOf(world, foe);
  // Retaliation ignores a foe with no threat, so give it some.
  addThreat(world, monster, foe, rememberedBy(world, monster).some(({ attacker }) => attacker === handle) ? 0 : 1);
  startAttack(world, monster, foe);
  steerFor(world, monster, ms);
}

export function holdBack(world: World, monster: number, ms: number): void {
  standDown(world, monster);
  steerFor(world, monster, ms);
}

/** Hands the monster back to the built-in AI, whatever a script had it doing. */
export function letGo(world: World, monster: number): void {
  world.components.Monster.steeredUntil[monster] = 0;
  if (world.components.Attack.attackers.has(monster) && world.components.Attack.followsAt[monster] > 0)
    standDown(world, monster);
}
