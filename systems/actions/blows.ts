import { Presence } from '../../components/player.ts';
import { isAlive, isPlayer } from '../../src/engine/entities.ts';
import type { BlowOutcome } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import type { Point } from '../../src/tables/content.ts';
import { baseHitChance, monsterHitChance, playerHitChance } from '../formulas/hit-chance.ts';
import { boostFactor, effectsOf } from './boosts.ts';
import { applyBlow, MOST_DAMAGE } from './damage.ts';

const HIGHEST_BLOCK_RATE = 80;
const CRITICAL_FACTOR = 1.5;
/** R-DEATH-5 and R-GM-9. A player who left in this tick is still on the grid, but must change no more. */
export function isStrikable(world: World, creature: number): boolean {
  const { invincibleUntil, presence } = world.components.Player;
  if (!isAlive(world, creature)) return false;
  return (
    !isPlayer(world, creature) || (presence[creature] === Presence.inGame && world.now >= invincibleUntil[creature])
  );
}

/** A script's strike. With `damage` it cannot miss, though boosts and defence still count; without, it is an ordinary blow. */
export function strikePlayer(world: World, monster: number, player: number, damage: number | undefined): void {
  if (!isStrikable(world, player)) return;
  effectsOf(world, monster).struckAt = world.now;
  if (damage === undefined) strike(world, monster, player);
  else
    applyBlow(
      world,
      monster,
      player,
      'hit',
      afterDefence(world, player, damage * boostFactor(world, monster, 'damage')),
    );
}

export function strikeArea(world: World, monster: number, at: Point, radius: number, damage: number | undefined): void {
  const { players } = world.views;
  for (const player of players.found.slice(0, players.collect(at.x, at.z, radius)))
    strikePlayer(world, monster, player, damage);
}

function afterDefence(world: World, target: number, damage: number): number {
  if (damage === 0) return 0;
  return Math.min(MOST_DAMAGE, Math.max(1, Math.round(damage - world.components.Stats.defence[target])));
}

/** R-FIGHT-11 and R-FIGHT-12. */
export function strike(world: World, attacker: number, target: number): void {
  const { Stats } = world.components;
  const failure = rollFailure(world, attacker, target);
  if (failure) return applyBlow(world, attacker, target, failure, 0);

  const roll = world.random.between(Stats.minDamage[attacker], Stats.maxDamage[attacker]);
  const damage = afterDefence(world, target, roll);
  if (happens(world, world.settings['combat.critical_percent'])) {
    applyBlow(world, attacker, target, 'critical', Math.min(MOST_DAMAGE, Math.round(damage * CRITICAL_FACTOR)));
  } else {
    applyBlow(world, attacker, target, 'hit', damage);
  }
}

/** R-FIGHT-8 and R-FIGHT-9: why the blow does no damage, if it does none. */
function rollFailure(world: World, attacker: number, target: number): BlowOutcome | undefined {
  const { attackRating, blockRate, dodgeRating, level } = world.components.Stats;
  const base = baseHitChance(level[attacker], attackRating[attacker], level[target], dodgeRating[target]);
  const hitChance = isPlayer(world, attacker) ? playerHitChance : monsterHitChance;
  if (!happens(world, hitChance(base, level[target] - level[attacker]))) return 'miss';
  if (happens(world, world.settings['combat.evade_percent'])) return 'evaded';
  if (happens(world, Math.min(HIGHEST_BLOCK_RATE, blockRate[target]))) return 'blocked';
  return undefined;
}

function happens(world: World, percent: number): boolean {
  return percent > 0 && world.random.fraction() * 100 < percent;
}
