import { endLife, handleOf, isPlayer, NOBODY } from '../../src/engine/entities.ts';
import type { BlowOutcome } from '../../src/engine/events.ts';
import { record } from '../../src/engine/happenings.ts';
import type { World } from '../../src/engine/world.ts';
import { standDown } from './attacks.ts';
import { boostFactor } from './boosts.ts';
import { addThreat } from './threat.ts';

/** What fits in a hit packet. */
export const MOST_DAMAGE = 2 ** 31 - 1;

/** The one path by which a blow, landed or not, reaches a living creature. */
export function applyBlow(world: World, attacker: number, target: number, rolled: BlowOutcome, dealt: number): void {
  const { Player, Vitals } = world.components;
  const damage = isPlayer(world, target)
    ? dealt
    : Math.min(MOST_DAMAGE, Math.round(dealt * boostFactor(world, target, 'damageTaken')));
  const outcome = damage === 0 && dealt > 0 ? 'blocked' : rolled;
  if (isPlayer(world, attacker)) Player.lastFightAt[attacker] = world.now;
  if (isPlayer(world, target)) Player.lastFightAt[target] = world.now;

  const hp = Math.max(0, Vitals.hp[target] - damage);
  if (damage > 0) {
    Vitals.hp[target] = hp;
    world.counts.hits++;
    if (isPlayer(world, target)) world.unsaved.add(target);
    else {
      addThreat(world, target, attacker, damage);
      record(world, 'hit', target, handleOf(world, attacker), damage);
    }
  }
  if (hp === 0) kill(world, target, attacker);
  world.events.toAll(target, { kind: 'struck', attacker, outcome, damage, hp });
}

/** Takes effect at once, so that nothing later in this tick strikes the victim or is struck by it. */
export function kill(world: World, victim: number, killer: number): void {
  const handle = handleOf(world, victim);
  if (!isPlayer(world, victim)) record(world, 'died', victim, handleOf(world, killer));
  else if (killer !== NOBODY) record(world, 'killedPlayer', killer, handle);
  world.components.Vitals.hp[victim] = 0;
  endLife(world, victim);
  standDown(world, victim);
  world.deaths.push({ victim, killer, handle, threat: world.components.Monster.threat[victim] });
}
