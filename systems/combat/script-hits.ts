// The harm that scripts deal.

import type { World } from '../../src/engine/world.ts';
import { effectsOf } from '../spawning/monsters.ts';
import { factorOf } from '../stats/stats.ts';
import { damage } from './damage.ts';
import { afterDefence, strike } from './hits.ts';
import { isInvulnerable, isPresent, isStrikable } from './targets.ts';

export interface Harm {
  /** The source's boosts and the target's defence count. */
  readonly damage?: number;
  /** Nothing changes these two. The second is in percent of the target's maximum HP. */
  readonly trueDamage?: number;
  readonly percentDamage?: number;
}

export const namesDamage = (harm: Harm): boolean =>
  (harm.damage ?? harm.trueDamage ?? harm.percentDamage) !== undefined;

/** It cannot miss. `source` may be `NOBODY`. */
export function hurt(world: World, source: number, target: number, harm: Harm): void {
  if (!isPresent(world, target) || isInvulnerable(world, target)) return;
  const { damage: points = 0, trueDamage = 0, percentDamage = 0 } = harm;
  const amount = afterDefence(world, target, points * factorOf(world, source, 'damage'));
  const trueAmount = trueDamage + (percentDamage * world.components.Stats.maxHp[target]) / 100;
  damage(world, { target, amount, trueAmount, source, cause: 'hit', origin: 'script' });
}

/** If `harm` names no damage, it is an ordinary attack. */
export function strikeFor(world: World, monster: number, target: number, harm: Harm): void {
  if (!isStrikable(world, target)) return;
  effectsOf(world, monster).struckAt = world.now;
  if (namesDamage(harm)) hurt(world, monster, target, harm);
  else strike(world, monster, target);
}
