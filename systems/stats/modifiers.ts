// Adds up what a creature's statuses and passives do to its stats (R-STATUS-3).

import type { StatBlock } from '../../src/contracts/characters.ts';
import {
  type Effect,
  ELEMENTS,
  RATES,
  type SecondaryStats,
  type Stat,
  type StatAmounts,
  State,
} from '../../src/tables/effects.ts';

export interface Source {
  readonly effect: Effect;
  readonly stacks: number;
  readonly states: number;
}

export interface Modifiers {
  readonly points: StatAmounts;
  readonly percent: StatAmounts;
  readonly states: number;
}

export const NO_MODIFIERS: Modifiers = { points: {}, percent: {}, states: 0 };

/** Fits a packet's field, with room for what is added later. */
const MAX_STAT = 1_000_000_000;
const MIN_SPEED_PERCENT = -90;
const PRIMARY = new Set<string>([
  'str',
  'dex',
  'con',
  'wis',
  'int',
  'maxHp',
  'maxMp',
  'defence',
  'blockRate',
  'minDamage',
  'maxDamage',
  'attackSpeed',
  'speed',
]);
const BY_ELEMENT = ELEMENTS.map((name) => [`${name}Resistance`, `${name}MinDamage`, `${name}MaxDamage`] as const);

export function sumModifiers(sources: readonly Source[]): Modifiers {
  if (sources.length === 0) return NO_MODIFIERS;
  const states = sources.reduce((all, source) => all | source.states, 0);
  const ignoresSlows = (states & State.unstoppable) !== 0;
  const points: Partial<Record<Stat, number>> = {};
  const percent: typeof points = {};
  const add = (sums: typeof points, amounts: StatAmounts | undefined, stacks: number): void => {
    for (const name in amounts) {
      const amount = stacks * (amounts[name as Stat] ?? 0);
      if (!(ignoresSlows && name === 'speed' && amount < 0)) sums[name as Stat] = (sums[name as Stat] ?? 0) + amount;
    }
  };
  for (const { effect, stacks } of sources) {
    add(points, effect.points, stacks);
    add(percent, effect.percent, stacks);
  }
  return { points, percent, states: ignoresSlows ? states & ~State.slowed : states };
}

export function modified({ points, percent }: Modifiers, stat: Stat, base: number, minPercent = -100): number {
  const share = 100 + Math.max(minPercent, percent[stat] ?? 0);
  return Math.min(MAX_STAT, Math.max(0, Math.floor(((base + (points[stat] ?? 0)) * share) / 100)));
}

/** Changes the stats that are modified alike for players and monsters. */
export function modifyShared(stats: Record<keyof StatBlock, number>, modifiers: Modifiers): void {
  stats.maxHp = Math.max(1, modified(modifiers, 'maxHp', stats.maxHp));
  for (const stat of ['maxMp', 'defence', 'blockRate'] as const) stats[stat] = modified(modifiers, stat, stats[stat]);
  stats.attackSpeed = modified(modifiers, 'attackSpeed', stats.attackSpeed, MIN_SPEED_PERCENT);
  for (const stat of ['walkSpeed', 'runSpeed'] as const)
    stats[stat] = modified(modifiers, 'speed', stats[stat], MIN_SPEED_PERCENT);
  stats.maxDamage = Math.max(stats.minDamage, stats.maxDamage);
}

/** Returns `base` itself if nothing changes it. */
export function modifySecondary(base: SecondaryStats, { points }: Modifiers): SecondaryStats {
  if (Object.keys(points).every((stat) => PRIMARY.has(stat))) return base;
  const plus = (value: number, stat: Stat): number => value + (points[stat] ?? 0);
  const stats = {
    ...base,
    resistances: BY_ELEMENT.map(([stat], element) => plus(base.resistances[element], stat)),
    elementalDamage: BY_ELEMENT.flatMap(([, minStat, maxStat], element) => {
      const own = base.elementalDamage.find((range) => range.element === element);
      const min = Math.max(0, plus(own?.min ?? 0, minStat));
      const max = Math.max(min, plus(own?.max ?? 0, maxStat));
      return max > 0 ? [{ element, min, max }] : [];
    }),
  };
  for (const rate of RATES) stats[rate] = plus(base[rate], rate);
  return stats;
}
