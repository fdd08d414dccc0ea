// R-AI-7: whether a monster has a way to answer its attackers.

import {
  distanceBetween,
  hasState,
  NOBODY,
  obstaclesOf,
  positionOf,
  resolve,
  sees,
} from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NO_TARGET, State } from '../../src/tables/effects.ts';
import { Extent } from '../../src/terrain/pathfinder.ts';
import { statusesOf } from '../stats/stats.ts';
import { isRemembered } from './threat.ts';

/** R-AI-3 */
export const RETALIATION_RANGE = 5_000;
const MAX_DETOUR_RANGE = 12_000;
/** A monster that cannot fight back for this long gives up. */
export const PATIENCE_MS = 10_000;
/** Melee weapons outreach some monsters by less than this. */
const MAX_STEP_IN = 150;

/** R-FIGHT-3 */
function reachOf(world: World, attacker: number, target: number): number {
  const { hitRange, range } = world.components.Stats;
  return range[attacker] + hitRange[target];
}

/** A totem or a training dummy. Standing in its reach would cost a player nothing. */
function isUnarmed(world: World, monster: number): boolean {
  const { maxDamage, range } = world.components.Monster.template[monster];
  return maxDamage === 0 || range === 0;
}

/** In units a second. Temporary slows are ignored, as a script intends the monster to be hit during them. */
function lastingSpeed(world: World, monster: number): number {
  let speed = world.components.Monster.template[monster].runSpeed / 10;
  for (const { effect, until } of statusesOf(world, monster)) {
    const factor = (effect.states ?? 0) & State.rooted ? 0 : (effect.factors?.speed ?? 1);
    if (factor > 1 || until === Number.POSITIVE_INFINITY) speed *= factor;
  }
  return speed;
}

/** `/invincible` is no obstacle, so that a GM can try a fight. */
function isOutOfHarm(world: World, creature: number): boolean {
  return (
    hasState(world, creature, NO_TARGET) &&
    statusesOf(world, creature).some(({ effect, states }) => states & NO_TARGET && !effect.outlastsDeath)
  );
}

/** Whether the monster could soon strike its foe, if that stood still. */
export function canReach(world: World, monster: number, foe: number): boolean {
  if (isOutOfHarm(world, foe)) return false;
  const distance = distanceBetween(world, monster, foe);
  const gap = distance - reachOf(world, monster, foe);
  if (gap <= 0 && sees(world, monster, foe)) return true;
  const { Attack, Motion } = world.components;
  // The way round an obstacle may lead away from its foe.
  const isOnItsWay = Motion.onPath.has(monster) && resolve(world, Attack.target[monster]) === foe;
  if (distance > (isOnItsWay ? MAX_DETOUR_RANGE : RETALIATION_RANGE)) return false;
  if (isUnarmed(world, monster)) return true;
  const speed = lastingSpeed(world, monster);
  return (isOnItsWay || (speed > 0 && gap <= (speed * PATIENCE_MS) / 1_000)) && hasPathTo(world, monster, foe);
}

/** R-PATH-2. While its search waits for the next tick's budget, it counts as having one. */
function hasPathTo(world: World, monster: number, foe: number): boolean {
  const obstacles = obstaclesOf(world, monster);
  if (!obstacles) return true;
  return (
    world.pathfinder.hasPath(obstacles, positionOf(world, monster), positionOf(world, foe), Extent.chase) !== false
  );
}

/** Only obstacles keep the monster from its foe. */
export function isCutOff(world: World, monster: number, foe: number): boolean {
  return !hasPathTo(world, monster, foe) && !canReach(world, monster, foe) && !canFightBack(world, monster);
}

/** A script has sent it somewhere, and a path may take longer than the straight line did. */
export function isSteered(world: World, monster: number): boolean {
  const { Attack, Monster, Motion } = world.components;
  const until = Monster.steeredUntil[monster];
  return world.now < until || (until > 0 && Motion.onPath.has(monster) && !Attack.attackers.has(monster));
}

/** It can reach an attacker, or a script does its fighting: by steering it, by strikes or by summons. */
export function canFightBack(world: World, monster: number): boolean {
  const { effects, takenOver, threat } = world.components.Monster;
  if (takenOver[monster] > 0 || isSteered(world, monster) || hasState(world, monster, State.untargetable)) return true;
  for (const entry of threat[monster] ?? [])
    if (isRemembered(world, entry) && canReach(world, monster, resolve(world, entry.attacker))) return true;
  const scripted = effects[monster];
  if (!scripted) return false;
  return (
    world.now - scripted.struckAt < PATIENCE_MS || scripted.summons.some((handle) => resolve(world, handle) !== NOBODY)
  );
}

/** How near an attacker goes. A melee player steps into the reach of a rooted monster, which would otherwise evade. */
export function strikingDistance(world: World, attacker: number, target: number): number {
  const { Monster, Stats } = world.components;
  const own = reachOf(world, attacker, target);
  if (Stats.runSpeed[target] > 0 || !Monster.threat[target] || isUnarmed(world, target)) return own;
  const theirs = reachOf(world, target, attacker);
  return own - theirs <= MAX_STEP_IN ? Math.min(own, theirs) : own;
}
