import { ANYONE, UNCLAIMED } from '../../components/ground-drop.ts';
import type { Boost, Effects } from '../../components/monster.ts';
import { isAlive, NOBODY } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { setStats } from './creatures.ts';
import { destinationOf, halt, travelTo, unitsPerSecond } from './motion.ts';

/** Clients go no faster, so a monster that did would be somewhere else on their screens. */
const FASTEST_SPEED = 60_000;
const FASTEST_ATTACK_SPEED = 60_000;

export function effectsOf(world: World, monster: number): Effects {
  const { effects } = world.components.Monster;
  return (effects[monster] ??= {
    boosts: new Map(),
    loot: [],
    killerId: ANYONE,
    claim: UNCLAIMED,
    summons: [],
    summoner: NOBODY,
    spawnHome: undefined,
  });
}

export function boostFactor(world: World, monster: number, of: Exclude<keyof Boost, 'until'>): number {
  const effects = world.components.Monster.effects[monster];
  let factor = 1;
  if (effects) for (const boost of effects.boosts.values()) factor *= boost[of];
  return factor;
}

/** Replaces the last boost from the same source, so that giving one in every tick does not pile up. */
export function setBoost(world: World, monster: number, source: string, boost: Boost): void {
  effectsOf(world, monster).boosts.set(source, boost);
  refreshMonsterStats(world, monster);
}

/** Works out its stats from its template and the boosts that have not run out. */
export function refreshMonsterStats(world: World, monster: number): void {
  const { Monster, Motion, Stats } = world.components;
  dropSpentBoosts(world, monster);
  const template = Monster.template[monster];
  const [speed, damage] = [boostFactor(world, monster, 'speed'), boostFactor(world, monster, 'damage')];
  const scaled = (base: number): number => (speed === 1 ? base : Math.min(FASTEST_SPEED, Math.round(base * speed)));
  const attackSpeed = Math.round(template.attackSpeed * boostFactor(world, monster, 'attackSpeed'));
  const shown = (): string => `${Stats.walkSpeed[monster]} ${Stats.runSpeed[monster]} ${Stats.attackSpeed[monster]}`;
  const shownBefore = shown();
  setStats(world, monster, {
    ...template,
    walkSpeed: scaled(template.walkSpeed),
    runSpeed: scaled(template.runSpeed),
    minDamage: template.minDamage * damage,
    maxDamage: template.maxDamage * damage,
    attackSpeed: Math.min(FASTEST_ATTACK_SPEED, Math.max(1, attackSpeed)),
  });
  if (shown() === shownBefore || !isAlive(world, monster)) return;

  world.events.toWatchers(monster, Plain.statsChanged);
  if (!world.movers.has(monster)) return;
  // Clients work out a trip from one speed, so the rest of this one starts anew.
  const running = Motion.running[monster] === 1;
  if (unitsPerSecond(world, monster, running) === 0) halt(world, monster);
  else travelTo(world, monster, destinationOf(world, monster), running);
}

function dropSpentBoosts(world: World, monster: number): void {
  const boosts = world.components.Monster.effects[monster]?.boosts ?? new Map<string, Boost>();
  let nextEnd = Number.POSITIVE_INFINITY;
  for (const [source, { until }] of boosts) {
    if (until <= world.now) boosts.delete(source);
    else nextEnd = Math.min(nextEnd, until);
  }
  if (Number.isFinite(nextEnd)) world.timers.boost.set(monster, nextEnd);
  else world.timers.boost.cancel(monster);
}
