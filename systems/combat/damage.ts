import { endLife, handleOf, isMonster, isPlayer, markUnsaved, NOBODY } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { canFightBack, canReach } from '../ai/reach.ts';
import { addThreat } from '../ai/threat.ts';
import { factorOf } from '../stats/stats.ts';
import { standDown } from './attacks.ts';
import type { HitOutcome } from './messages.ts';

/** What fits in a hit packet. */
export const MAX_DAMAGE = 2 ** 31 - 1;

export interface Damage {
  readonly target: number;
  /** After the target's defence. It is 0 for a hit that failed. */
  readonly amount: number;
  /** A creature. Without one, nobody gains threat or is credited with a kill. */
  readonly source?: number;
  /** What clients show. */
  readonly cause: HitOutcome;
}

/** The one path by which a hit, landed or not, reaches a living creature. */
export function damage(world: World, { target, amount: dealt, source = NOBODY, cause }: Damage): void {
  const { Monster, Player, Vitals } = world.components;
  const gainsThreat = dealt > 0 && source !== NOBODY && isMonster(world, target);
  // R-AI-7. The hit that starts a fight always lands.
  const isEvaded =
    gainsThreat && Monster.threat[target] && !canReach(world, target, source) && !canFightBack(world, target);
  const amount = isEvaded ? 0 : Math.min(MAX_DAMAGE, Math.round(dealt * factorOf(world, target, 'damageTaken')));
  const outcome = isEvaded ? 'evaded' : dealt > 0 && amount === 0 ? 'blocked' : cause;
  // Even a hit that did nothing keeps the monster in the fight.
  if (gainsThreat) addThreat(world, target, source, Math.max(1, amount));
  if (isPlayer(world, source)) Player.lastFightAt[source] = world.now;
  if (isPlayer(world, target)) Player.lastFightAt[target] = world.now;

  const hp = Math.max(0, Vitals.hp[target] - amount);
  if (amount > 0) {
    Vitals.hp[target] = hp;
    world.counts.hits++;
    markUnsaved(world, target);
    world.bus.emit({ kind: 'damaged', target, sourceHandle: handleOf(world, source), amount });
  }
  if (hp === 0) kill(world, target, source);
  world.events.toAll(
    target,
    source === NOBODY ? Plain.statsChanged : { kind: 'struck', attacker: source, outcome, damage: amount, hp },
  );
}

/** Takes effect at once, so that nothing later in this tick strikes the victim or is struck by it. */
export function kill(world: World, victim: number, killer: number): void {
  const [victimHandle, killerHandle] = [handleOf(world, victim), handleOf(world, killer)];
  const threat = world.components.Monster.threat[victim];
  world.components.Vitals.hp[victim] = 0;
  markUnsaved(world, victim);
  endLife(world, victim);
  standDown(world, victim);
  world.bus.emit({ kind: 'killed', victim, killer, victimHandle, killerHandle, threat });
}
