import type { TickTimes } from '../src/engine/meter.ts';

export interface Percentiles {
  readonly p50: number;
  readonly p99: number;
}

/** The JSON of `aushard bench tick`. */
export interface TickReport {
  readonly scenario: string;
  readonly players: number;
  readonly monsters: number;
  readonly ticks: number;
  readonly seed: number;
  readonly tickMs: Percentiles & { readonly max: number };
  readonly systems: Readonly<Record<string, Percentiles>>;
  readonly inView: { readonly players: number; readonly monsters: number };
  /** By behaviour: how many of its monsters were awake in the last tick. */
  readonly awake: Readonly<Record<string, number>>;
  readonly hits: number;
  readonly kills: number;
  readonly bytesPerPlayerSecond: number;
  readonly rssMb: number;
  readonly stateHash: string;
}

export const rounded = (value: number): number => Math.round(value * 1_000) / 1_000;

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** By nearest rank. */
function percentile(values: readonly number[], percent: number): number {
  return rounded(values.toSorted((a, b) => a - b)[Math.ceil((percent * values.length) / 100) - 1]);
}

const percentiles = (values: readonly number[]): Percentiles => ({
  p50: percentile(values, 50),
  p99: percentile(values, 99),
});

export function summariseTimes(times: readonly TickTimes[]): Pick<TickReport, 'tickMs' | 'systems'> {
  const totals = times.map(({ totalMs }) => totalMs);
  const names = [...times[0].sections.keys()];
  return {
    tickMs: { ...percentiles(totals), max: percentile(totals, 100) },
    systems: Object.fromEntries(
      names.map((name) => [name, percentiles(times.map(({ sections }) => sections.get(name) ?? 0))]),
    ),
  };
}

export function formatReport(report: TickReport): string {
  const width = Math.max(14, ...Object.keys(report.systems).map((name) => name.length)) + 2;
  const row = (name: string, ...cells: string[]): string =>
    name.padEnd(width) + cells.map((cell) => cell.padStart(10)).join('');
  const timeRow = (name: string, { p50, p99 }: Percentiles): string => row(name, p50.toFixed(3), p99.toFixed(3));
  return [
    `${report.scenario}: ${report.players} players, ${report.monsters} monsters, ${report.ticks} ticks, seed ${report.seed}`,
    '',
    row('system', 'p50 ms', 'p99 ms'),
    ...Object.entries(report.systems).map(([name, times]) => timeRow(name, times)),
    `${timeRow('whole tick', report.tickMs)}   (max ${report.tickMs.max.toFixed(3)})`,
    '',
    `in view     ${report.inView.players.toFixed(1)} players, ${report.inView.monsters.toFixed(1)} monsters`,
    ...Object.entries(report.awake).map(([name, count]) => `awake       ${count} monsters with ${name}`),
    `fighting    ${report.hits} hits, ${report.kills} kills`,
    `traffic     ${report.bytesPerPlayerSecond} bytes per player per second`,
    `memory      ${report.rssMb} MB at its peak`,
    `state hash  ${report.stateHash}`,
  ].join('\n');
}
