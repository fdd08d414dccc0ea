// What the benchmarks measure. These types are their JSON.
import { average } from 'simple-statistics';
import type { TickTimes } from '../src/ecs/meter.ts';
import type { Budget } from './budget.ts';
import type { Environment } from './environment.ts';

const BLOCKS = 10;

export interface Percentiles {
  readonly p50: number;
  readonly p99: number;
}

export interface Timing extends Percentiles {
  readonly mean: number;
  /** The p50 of each tenth of the run, in order. Their spread measures the noise within the run. */
  readonly blocks: readonly number[];
}

export interface Timings {
  readonly tickMs: Timing & { readonly max: number };
  /** `work` is the mean number of entities or requests that the system handled in a tick. */
  readonly systems: Readonly<Record<string, Timing & { readonly work: number }>>;
}

/** What every report has, whether its ticks were stepped, live or replayed. */
export interface Report extends Timings {
  readonly scenario: string;
  readonly players: number;
  readonly monsters: number;
  readonly ticks: number;
  readonly seed: number;
  readonly budgetMs: number;
  readonly inView: { readonly players: number; readonly monsters: number };
  readonly hits: number;
  readonly kills: number;
  readonly bytesPerPlayerSecond: number;
  readonly rssMb: number;
  /** The command adds these. `budget` needs `--budget`. */
  readonly environment?: Environment;
  readonly budget?: Budget;
}

export interface TickReport extends Report {
  /** By behaviour: how many of its monsters were awake in the last tick. */
  readonly awake: Readonly<Record<string, number>>;
  readonly stateHash: string;
}

/** A report, and the ticks that it sums up. */
export interface Measured<Summary extends Report> {
  readonly report: Summary;
  readonly times: readonly TickTimes[];
}

export const rounded = (value: number): number => Math.round(value * 1_000) / 1_000;

/** Returns 0 when there are no values. */
export const mean = (values: readonly number[]): number => (values.length === 0 ? 0 : average(values));

/** Returns 0 when there are no values. By nearest rank, as in saved reports; simple-statistics interpolates. */
export function percentile(values: readonly number[], percent: number): number {
  return rounded(Float64Array.from(values).sort()[Math.ceil((percent * values.length) / 100) - 1] ?? 0);
}

export function percentiles(values: readonly number[]): Percentiles {
  return { p50: percentile(values, 50), p99: percentile(values, 99) };
}

function timingOf(values: readonly number[]): Timing {
  const count = Math.min(BLOCKS, values.length);
  const edge = (block: number): number => Math.floor((block * values.length) / count);
  const blocks = Array.from({ length: count }, (_, block) =>
    percentile(values.slice(edge(block), edge(block + 1)), 50),
  );
  return { ...percentiles(values), mean: rounded(mean(values)), blocks };
}

export function summariseTimes(times: readonly TickTimes[]): Timings {
  const totals = times.map(({ totalMs }) => totalMs);
  // The last tick has every section, those of scripts loaded on the way included.
  const systems = [...(times.at(-1)?.sections.keys() ?? [])].map((name) => {
    const work = rounded(mean(times.map((tick) => tick.work.get(name) ?? 0)));
    return [name, { ...timingOf(times.map(({ sections }) => sections.get(name) ?? 0)), work }] as const;
  });
  return { tickMs: { ...timingOf(totals), max: percentile(totals, 100) }, systems: Object.fromEntries(systems) };
}
