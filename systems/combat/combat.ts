import {
  distanceBetween,
  distanceTo,
  hasState,
  isAlive,
  isMoving,
  isPlayer,
  NOBODY,
  resolve,
} from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { STOPS_ATTACKS, State } from '../../src/tables/effects.ts';
import { strikingDistance } from '../ai/reach.ts';
import { halt, runTo, unitsPerSecond } from '../movement/motion.ts';
import { factorOf } from '../stats/stats.ts';
import { standDown, stopAttack } from './attacks.ts';
import { strike } from './hits.ts';
import { isStrikable } from './targets.ts';

/** An approach ends this far inside reach, so that rounding cannot leave it just outside. */
const REACH_MARGIN = 20;
/** Each new course is a packet to every watcher, so a chase changes course no more often than this. */
const REPLAN_MS = 250;

/** Every attacker, player or monster, closes in on its target and strikes when its hit is due. */
export const combat: System = {
  name: 'combat',
  run(world) {
    const { attackers } = world.components.Attack;
    // A death removes its victim from the set, which may make the loop visit another attacker twice. That is harmless.
    for (let index = attackers.size - 1; index >= 0; index = Math.min(index, attackers.size) - 1) {
      fight(world, attackers.members[index]);
    }
    return attackers.size;
  },
};

function fight(world: World, attacker: number): void {
  const { Attack, Motion, Stats } = world.components;
  const target = resolve(world, Attack.target[attacker]);
  if (target === NOBODY)
    return hasState(world, attacker, State.fleeing) ? stopAttack(world, attacker) : standDown(world, attacker);
  if (world.now < Attack.busyUntil[attacker] || hasState(world, attacker, State.fleeing)) return;

  const reach = Attack.followsAt[attacker] || strikingDistance(world, attacker, target);
  const distance = distanceBetween(world, attacker, target);
  if (distance > reach) return approach(world, attacker, target, distance, reach);
  // The last step of an approach is not worth a packet.
  if (isMoving(world, attacker) && Motion.length[attacker] - Motion.covered[attacker] > REACH_MARGIN + 1)
    halt(world, attacker);
  if (Attack.readyAt[attacker] > world.now || Attack.followsAt[attacker] > 0 || !isStrikable(world, target)) return;

  if (hasState(world, attacker, STOPS_ATTACKS)) return;
  // The stat is a divisor, so a boost of 0 leaves it at 1.
  if (Stats.attackSpeed[attacker] === 1 && factorOf(world, attacker, 'attackSpeed') === 0) return;

  // R-FIGHT-4. A hit that is on time counts from when it was due, so that ticks do not stretch the interval.
  if (world.now - Attack.readyAt[attacker] >= world.tickMs) Attack.readyAt[attacker] = world.now;
  while (Attack.readyAt[attacker] <= world.now && isAlive(world, target)) {
    Attack.readyAt[attacker] += Math.max(1, Math.floor(60_000 / Stats.attackSpeed[attacker]));
    strike(world, attacker, target);
  }
}

/** R-FIGHT-3 and R-AI-4. */
function approach(world: World, attacker: number, target: number, distance: number, reach: number): void {
  const { Attack, Position } = world.components;
  if (world.now < Attack.replanAt[attacker]) return;
  const isOnCourse = distanceTo(world, target, Attack.aimX[attacker], Attack.aimZ[attacker]) < REACH_MARGIN / 2;
  if (isOnCourse && isMoving(world, attacker)) return;

  // Aim past a moving target, or the attacker would stop between two plans and fall behind. It halts once in reach.
  const speed = unitsPerSecond(world, attacker, true) / 1_000;
  const length = distance + (isMoving(world, target) ? speed * REPLAN_MS : Math.min(REACH_MARGIN, reach / 2) - reach);
  const share = length / distance;
  runTo(world, attacker, {
    x: Position.x[attacker] + (Position.x[target] - Position.x[attacker]) * share,
    // Keep the attacker's height, because the tables often give monsters a height of 0.
    y: Position.y[attacker],
    z: Position.z[attacker] + (Position.z[target] - Position.z[attacker]) * share,
  });
  if (isPlayer(world, target)) world.aoi.hunters.push(attacker);
  Attack.aimX[attacker] = Position.x[target];
  Attack.aimZ[attacker] = Position.z[target];
  Attack.replanAt[attacker] = world.now + Math.min(REPLAN_MS, length / speed);
}
