import { Presence } from '../../components/player.ts';
import { isAlive, isPlayer } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Point } from '../../src/tables/content.ts';
import { effectsOf } from '../spawning/monsters.ts';
import { factorOf } from '../stats/stats.ts';
import { invincibleUntil } from '../stats/statuses.ts';
import { damage, MAX_DAMAGE } from './damage.ts';
import { baseHitChance, monsterHitChance, playerHitChance } from './hit-chance.ts';
import type { HitOutcome } from './messages.ts';

const MAX_BLOCK_RATE = 80;
const CRITICAL_FACTOR = 1.5;
/** R-DEATH-5 and R-GM-9. A player who left in this tick is still on the grid, but is already saved for the last time. */
export function isStrikable(world: World, creature: number): boolean {
  if (!isAlive(world, creature) || world.now < invincibleUntil(world, creature)) return false;
  return !isPlayer(world, creature) || world.components.Player.presence[creature] === Presence.inGame;
}

/** A script's strike. With `points` it cannot miss, though boosts and defence still count. */
export function strikePlayer(world: World, monster: number, player: number, points: number | undefined): void {
  if (!isStrikable(world, player)) return;
  effectsOf(world, monster).struckAt = world.now;
  if (points === undefined) return strike(world, monster, player);
  const amount = afterDefence(world, player, points * factorOf(world, monster, 'damage'));
  damage(world, { target: player, amount, source: monster, cause: 'hit' });
}

export function strikeArea(world: World, monster: number, at: Point, radius: number, points: number | undefined): void {
  const { players } = world.aoi;
  for (const player of players.found.slice(0, players.collect(at.x, at.z, radius)))
    strikePlayer(world, monster, player, points);
}

function afterDefence(world: World, target: number, points: number): number {
  if (points === 0) return 0;
  return Math.min(MAX_DAMAGE, Math.max(1, Math.round(points - world.components.Stats.defence[target])));
}

/** R-FIGHT-11 and R-FIGHT-12. */
export function strike(world: World, attacker: number, target: number): void {
  const { Stats } = world.components;
  const failure = rollFailure(world, attacker, target);
  if (failure) return damage(world, { target, amount: 0, source: attacker, cause: failure });

  const usual = afterDefence(world, target, world.random.between(Stats.minDamage[attacker], Stats.maxDamage[attacker]));
  const isCritical = happens(world, world.settings['combat.critical_percent']);
  const amount = isCritical ? Math.min(MAX_DAMAGE, Math.round(usual * CRITICAL_FACTOR)) : usual;
  damage(world, { target, amount, source: attacker, cause: isCritical ? 'critical' : 'hit' });
}

/** R-FIGHT-8 and R-FIGHT-9: why the hit does no damage, if it does none. */
function rollFailure(world: World, attacker: number, target: number): HitOutcome | undefined {
  const { attackRating, blockRate, dodgeRating, level } = world.components.Stats;
  const base = baseHitChance(level[attacker], attackRating[attacker], level[target], dodgeRating[target]);
  const hitChance = isPlayer(world, attacker) ? playerHitChance : monsterHitChance;
  if (!happens(world, hitChance(base, level[target] - level[attacker]))) return 'miss';
  if (happens(world, world.settings['combat.evade_percent'])) return 'evaded';
  if (happens(world, Math.min(MAX_BLOCK_RATE, blockRate[target]))) return 'blocked';
  return undefined;
}

function happens(world: World, percent: number): boolean {
  return percent > 0 && world.random.fraction() * 100 < percent;
}
