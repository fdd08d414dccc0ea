// An ordinary attack, and the target's defences against any hit.

import { hasState, isPlayer } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { DamageParts } from '../../src/tables/effects.ts';
import { ENDS_ON_ATTACKING, noDamage, State } from '../../src/tables/effects.ts';
import { templateOf } from '../stats/stats.ts';
import { removeStates } from '../statuses/statuses.ts';
import { happens } from './chance.ts';
import { damage, MAX_DAMAGE, sumOf } from './damage.ts';
import { baseHitChance, monsterHitChance, playerHitChance } from './hit-chance.ts';
import type { HitOutcome } from './messages.ts';

/** No chance to block, dodge or evade, no toughness and no player's resistance is above this. */
export const MAX_PROTECTION = 80;
const CRITICAL_PERCENT = 150;
const ELEMENT_FACTOR = 2;
const PLAYER_ELEMENT_CHANCE = 70;

/** R-FIGHT-11, with the target's toughness. */
export function afterDefence(world: World, target: number, points: number): number {
  if (points === 0) return 0;
  const { defence, secondary } = world.components.Stats;
  const toughness = Math.min(MAX_PROTECTION, Math.max(0, secondary[target].toughness));
  return Math.min(MAX_DAMAGE, Math.max(1, Math.round((points - defence[target]) * (1 - toughness / 100))));
}

/** Not rounded. */
export function afterResistance(world: World, target: number, element: number, points: number): number {
  const max = isPlayer(world, target) ? MAX_PROTECTION : 100;
  const resistance = Math.min(max, Math.max(0, world.components.Stats.secondary[target].resistances[element]));
  return (points * ELEMENT_FACTOR * (100 - resistance)) / 100;
}

export function rollDamage(world: World, attacker: number): number {
  const { minDamage, maxDamage } = world.components.Stats;
  return world.random.between(minDamage[attacker], maxDamage[attacker]);
}

/** R-FIGHT-11 and R-FIGHT-12. */
export function strike(world: World, attacker: number, target: number): void {
  removeStates(world, attacker, ENDS_ON_ATTACKING);
  const failure = rollFailure(world, attacker, target);
  if (failure) return void damage(world, { target, amount: 0, source: attacker, cause: failure });

  const usual = afterDefence(world, target, rollDamage(world, attacker));
  const percent = rollCritical(world, attacker);
  const physical = percent === undefined ? usual : Math.min(MAX_DAMAGE, Math.round((usual * percent) / 100));
  const parts = rollElements(world, attacker, target, physical);
  const cause = percent === undefined ? 'hit' : 'critical';
  damage(world, { target, amount: parts ? sumOf(parts) : physical, parts, source: attacker, cause });
}

/** R-FIGHT-8, R-FIGHT-9 and R-FIGHT-13: why the hit does no damage, if it does none. */
function rollFailure(world: World, attacker: number, target: number): HitOutcome | undefined {
  const { attackRating, blockRate, dodgeRating, level, secondary } = world.components.Stats;
  if (hasState(world, target, State.attackProof)) return 'evaded';
  const base = baseHitChance(level[attacker], attackRating[attacker], level[target], dodgeRating[target]);
  const hitChance = isPlayer(world, attacker) ? playerHitChance : monsterHitChance;
  if (!happens(world, hitChance(base, level[target] - level[attacker], secondary[attacker].hitRate))) return 'miss';
  if (happens(world, world.settings['combat.evade_percent'])) return 'evaded';

  const { dodgeRate, evadeRate } = secondary[target];
  if (dodgeRate > 0 || evadeRate > 0) {
    const isDodged = fightsFromAfar(world, attacker);
    if (happens(world, Math.min(MAX_PROTECTION, isDodged ? dodgeRate : evadeRate)))
      return isDodged ? 'dodged' : 'evaded';
  }
  return happens(world, Math.min(MAX_PROTECTION, blockRate[target])) ? 'blocked' : undefined;
}

function fightsFromAfar(world: World, attacker: number): boolean {
  const template = templateOf(world, attacker);
  return template !== undefined && (template.isRanged === true || (template.class >= 2 && template.class <= 4));
}

/** The percent of its usual damage that a critical hit deals. */
function rollCritical(world: World, attacker: number): number | undefined {
  const { criticalRate, criticalDamage } = world.components.Stats.secondary[attacker];
  if (happens(world, criticalRate)) return Math.max(100, criticalDamage);
  return happens(world, world.settings['combat.critical_percent']) ? CRITICAL_PERCENT : undefined;
}

/** R-SKILL-13. Undefined for an attacker who has no elemental damage. */
function rollElements(world: World, attacker: number, target: number, physical: number): DamageParts | undefined {
  const { level, secondary } = world.components.Stats;
  const ranges = secondary[attacker].elementalDamage;
  if (ranges.length === 0 || hasState(world, target, State.elementProof)) return undefined;
  const chance = isPlayer(world, attacker) ? PLAYER_ELEMENT_CHANCE : Math.max(60, 80 + level[attacker] - level[target]);
  const parts = noDamage();
  parts[0] = physical;
  for (const { element, min, max } of ranges)
    if (happens(world, chance))
      parts[1 + element] = Math.round(afterResistance(world, target, element, world.random.between(min, max)));
  return parts;
}
