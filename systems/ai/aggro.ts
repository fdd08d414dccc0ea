import type { ThreatEntry } from '../../components/monster.ts';
import {
  areEnemies,
  distanceBetween,
  distanceTo,
  hasState,
  isMoving,
  isPlayer,
  NOBODY,
  nameOf,
  resolve,
} from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { State } from '../../src/tables/effects.ts';
import { tell } from '../chat/speech.ts';
import { standDown, startAttack, stopAttack } from '../combat/attacks.ts';
import { isPresent } from '../combat/targets.ts';
import { halt } from '../movement/motion.ts';
import { travelTo } from '../movement/paths.ts';
import { homeOf } from '../spawning/homes.ts';
import { statusesOf } from '../stats/stats.ts';
import { canFightBack, canReach, isSteered, PATIENCE_MS, RETALIATION_RANGE } from './reach.ts';
import { evade, rememberedBy } from './threat.ts';

const THINK_MS = 500;

/** Retaliation. Only monsters that remember an attacker think at all. */
export const aggro: System = {
  name: 'aggro',
  run(world) {
    const thinking = world.components.Monster.thinkTimer.takeDue(world.tick);
    for (const monster of thinking) think(world, monster);
    return thinking.length;
  },
};

function think(world: World, monster: number): void {
  const { ableAt, takenOver } = world.components.Monster;
  const threat = rememberedBy(world, monster);
  if (threat.length === 0) return isSuffering(world, monster) ? suffer(world, monster) : goHome(world, monster);
  // Nobody can renew its memory by hitting it.
  if (hasState(world, monster, State.untargetable))
    for (const entry of threat)
      if (isInRange(world, monster, resolve(world, entry.attacker))) entry.lastHitAt = world.now;
  if (canFightBack(world, monster)) ableAt[monster] = world.now;
  else if (world.now - ableAt[monster] >= PATIENCE_MS) return giveUp(world, monster, threat);
  world.components.Monster.thinkTimer.repeat(monster, THINK_MS);
  if (takenOver[monster] > 0 || isSteered(world, monster)) return;

  const target = pickTarget(world, monster, threat, canReach) || pickTarget(world, monster, threat, isInRange);
  if (target === NOBODY) standDown(world, monster);
  else startAttack(world, monster, target);
}

/** R-STATUS-7: damage over time from an attacker who has gone runs out before it recovers. */
function isSuffering(world: World, monster: number): boolean {
  return statusesOf(world, monster).some(
    ({ damage, casterId, until }) =>
      damage && Number.isFinite(until) && casterId !== 0 && !isPresent(world, world.entityById.get(casterId) ?? NOBODY),
  );
}

function suffer(world: World, monster: number): void {
  stopAttack(world, monster);
  if (!hasState(world, monster, State.fleeing)) halt(world, monster);
  world.components.Monster.thinkTimer.repeat(monster, THINK_MS);
}

function isInRange(world: World, monster: number, attacker: number): boolean {
  return distanceBetween(world, monster, attacker) <= RETALIATION_RANGE;
}

/** R-AI-3 */
function pickTarget(world: World, monster: number, threat: readonly ThreatEntry[], qualifies: typeof canReach): number {
  let target = NOBODY;
  let mostDamage = 0;
  for (const entry of threat) {
    const attacker = resolve(world, entry.attacker);
    if (entry.damage > mostDamage && areEnemies(world, monster, attacker) && qualifies(world, monster, attacker)) {
      target = attacker;
      mostDamage = entry.damage;
    }
  }
  return target;
}

/** R-AI-7. Those who are still attacking it are told why it heals. */
function giveUp(world: World, monster: number, threat: readonly ThreatEntry[]): void {
  for (const { attacker } of threat) {
    const player = resolve(world, attacker);
    if (isPlayer(world, player) && resolve(world, world.components.Attack.target[player]) === monster)
      tell(world, player, `${nameOf(world, monster)} cannot reach you, and recovers. Fight it from closer.`);
  }
  goHome(world, monster);
}

/** R-AI-5 */
function goHome(world: World, monster: number): void {
  evade(world, monster);
  const home = homeOf(world, monster);
  if (isMoving(world, monster) || distanceTo(world, monster, home.x, home.z) > 0) travelTo(world, monster, home, true);
}
