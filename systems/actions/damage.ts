import { endLife, handleOf, isPlayer, NOBODY } from '../../src/engine/entities.ts';
import type { BlowOutcome } from '../../src/engine/events.ts';
import { record } from '../../src/engine/happenings.ts';
import type { World } from '../../src/engine/world.ts';
import { standDown } from './attacks.ts';
import { boostFactor } from './boosts.ts';
import { canFightBack, canReach } from './reach.ts';
import { addThreat } from './threat.ts';

/** What fits in a hit packet. */
export const MOST_DAMAGE = 2 ** 31 - 1;

/** The one path by which a blow, landed or not, reaches a living creature. */
export function applyBlow(world: World, attacker: number, target: number, rolled: BlowOutcome, dealt: number): void {
  const { Monster, Player, Vitals } = world.components;
  let damage = dealt;
  let outcome = rolled;
  if (dealt > 0 && !isPlayer(world, target)) {
    // R-AI-7. The hit that starts a fight always lands.
    const isEvaded = Monster.threat[target] && !canReach(world, target, attacker) && !canFightBack(world, target);
    damage = isEvaded ? 0 : Math.min(MOST_DAMAGE, Math.round(dealt * boostFactor(world, target, 'damageTaken')));
    if (damage === 0) outcome = isEvaded ? 'evaded' : 'blocked';
    // Even a hit that did nothing keeps the monster in the fight.
    addThreat(world, target, attacker, Math.max(1, damage));
  }
  if (isPlayer(world, attacker)) Player.lastFightAt[attacker] = world.now;
  if (isPlayer(world, target)) Player.lastFightAt[target] = world.now;

  const hp = Math.max(0, Vitals.hp[target] - damage);
  if (damage > 0) {
    Vitals.hp[target] = hp;
    world.counts.hits++;
    if (isPlayer(world, target)) world.unsaved.add(target);
    else record(world, 'hit', target, handleOf(world, attacker), damage);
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
