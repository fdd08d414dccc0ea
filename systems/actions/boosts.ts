import { ANYONE, UNCLAIMED } from '../../components/ground-drop.ts';
import { type Boost, type Effects, MAX_ATTACK_SPEED, MAX_SPEED } from '../../components/monster.ts';
import { isAlive, NOBODY } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { setStats } from './creatures.ts';
import { destinationOf, halt, travelTo, unitsPerSecond } from './motion.ts';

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
    struckAt: Number.NEGATIVE_INFINITY,
  });
}

export function boostFactor(world: World, monster: number, of: Exclude<keyof Boost, 'until'>): number {
  const effects = world.components.Monster.effects[monster];
  let factor = 1;
  if (effects) for (const boost of effects.boosts.values()) factor *= boost[of];
  return factor;
}

/** Says why the boost would make the monster too fast, if it would. Other sources' slows do not count, as they may end first. */
export function findExcess(
  world: World,
  monster: number,
  source: string,
  boost: Pick<Boost, 'speed' | 'attackSpeed'>,
): string | undefined {
  const { effects, template } = world.components.Monster;
  const excess = (of: keyof typeof boost, base: number, max: number): string | undefined => {
    if (boost[of] <= 1) return undefined;
    let value = base;
    for (const [other, factors] of effects[monster]?.boosts ?? [])
      if (other !== source) value *= Math.max(1, factors[of]);
    if (Math.round(value * boost[of]) <= max) return undefined;
    const room = Math.floor((100 * max) / value) / 100;
    return `${of} is ${boost[of]}, which takes this monster's ${Math.round(value)} past the limit of ${max}; use ${room} at most`;
  };
  const { attackSpeed, runSpeed, walkSpeed } = template[monster];
  return (
    excess('speed', Math.max(runSpeed, walkSpeed), MAX_SPEED) ?? excess('attackSpeed', attackSpeed, MAX_ATTACK_SPEED)
  );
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
  const attackSpeed = boostFactor(world, monster, 'attackSpeed');
  const shown = (): string => `${Stats.walkSpeed[monster]} ${Stats.runSpeed[monster]} ${Stats.attackSpeed[monster]}`;
  const shownBefore = shown();
  setStats(world, monster, {
    ...template,
    walkSpeed: scaled(template.walkSpeed, speed, MAX_SPEED),
    runSpeed: scaled(template.runSpeed, speed, MAX_SPEED),
    minDamage: template.minDamage * damage,
    maxDamage: template.maxDamage * damage,
    attackSpeed: Math.max(1, scaled(template.attackSpeed, attackSpeed, MAX_ATTACK_SPEED)),
  });
  if (shown() === shownBefore || !isAlive(world, monster)) return;

  world.events.toWatchers(monster, Plain.statsChanged);
  if (!world.movers.has(monster)) return;
  // Clients work out a trip from one speed, so the rest of this one starts anew.
  const running = Motion.running[monster] === 1;
  if (unitsPerSecond(world, monster, running) === 0) halt(world, monster);
  else travelTo(world, monster, destinationOf(world, monster), running);
}

/** A boost past `max` is refused, so only editing a boosted monster's stats can reach it. */
function scaled(base: number, factor: number, max: number): number {
  return factor === 1 ? base : Math.min(Math.max(base, max), Math.round(base * factor));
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
