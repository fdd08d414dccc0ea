import {
  distanceBetween,
  distanceTo,
  hasState,
  isAlive,
  isMoving,
  isPlayer,
  NOBODY,
  nameOf,
  obstaclesOf,
  positionOf,
  resolve,
  sees,
} from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import type { Point } from '../../src/tables/content.ts';
import { STOPS_ATTACKS, State } from '../../src/tables/effects.ts';
import { strikingDistance } from '../ai/reach.ts';
import { tell } from '../chat/speech.ts';
import { clipMove, forceMove, halt, isHeld, unitsPerSecond } from '../movement/motion.ts';
import { takePath } from '../movement/paths.ts';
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
  // One of them has left the instance.
  if (distance === Number.POSITIVE_INFINITY) return standDown(world, attacker);
  if (distance > reach || !sees(world, attacker, target)) return approach(world, attacker, target, distance, reach);
  // The last step of an approach is not worth a packet.
  if (
    isMoving(world, attacker) &&
    (Motion.length[attacker] - Motion.covered[attacker] > REACH_MARGIN + 1 || Motion.onPath.has(attacker))
  )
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

  if (isPlayer(world, target)) world.aoi.hunters.push(attacker);
  const [x, z] = [Position.x[attacker], Position.z[attacker]];
  const aimX = (Attack.aimX[attacker] = Position.x[target]);
  const aimZ = (Attack.aimZ[attacker] = Position.z[target]);
  // Keep the attacker's height, because the tables often give monsters a height of 0.
  const y = Position.y[attacker];
  const isBlocked = distance <= reach || obstaclesOf(world, attacker)?.isClear(x, z, aimX, aimZ) === false;
  if (isBlocked && !canShootAcross(world, attacker, target, distance, reach))
    return goRound(world, attacker, target, { x: aimX, y, z: aimZ });

  // Aim past a moving target, or the attacker would stop between two plans and fall behind. It halts once in reach.
  const speed = unitsPerSecond(world, attacker, true) / 1_000;
  const length = distance + (isMoving(world, target) ? speed * REPLAN_MS : Math.min(REACH_MARGIN, reach / 2) - reach);
  const share = length / distance;
  if (!isHeld(world, attacker))
    forceMove(world, attacker, { x: x + (aimX - x) * share, y, z: z + (aimZ - z) * share }, true);
  Attack.replanAt[attacker] = world.now + Math.min(REPLAN_MS, length / speed);
}

/** Whether it comes into reach before the water that lies between them. */
function canShootAcross(world: World, attacker: number, target: number, distance: number, reach: number): boolean {
  if (!sees(world, attacker, target)) return false;
  const shore = clipMove(world, attacker, positionOf(world, target));
  return distance - distanceTo(world, attacker, shore.x, shore.z) < reach - 1;
}

/** R-PATH-1. A monster with no path goes as near as it can, until it gives up. */
function goRound(world: World, attacker: number, target: number, aim: Point): void {
  world.components.Attack.replanAt[attacker] = world.now + REPLAN_MS;
  if (isHeld(world, attacker) || takePath(world, attacker, aim, true) || !isPlayer(world, attacker)) return;
  standDown(world, attacker);
  tell(world, attacker, `There is no way to ${nameOf(world, target)} from here.`);
}
