// What a reader should know before trusting a comparison.
import { describeHost } from '../environment.ts';
import type { Drift, Pair } from './drift.ts';
import { directionOf, TOLERANCE } from './noise.ts';
import type { SavedReport } from './saved-report.ts';

const WORKLOAD = ['scenario', 'players', 'monsters', 'seed', 'transport', 'relog', 'warmUp'] as const;

export function signedPercent(ratio: number): string {
  const percent = Math.round(100 * (ratio - 1));
  return `${percent > 0 ? '+' : ''}${percent}%`;
}

export function describeWorkload(report: Pick<SavedReport, (typeof WORKLOAD)[number] | 'ticks'>): string {
  const counts = (['players', 'monsters', 'ticks'] as const).map((key) =>
    report[key] === undefined ? '' : `${report[key]} ${key}`,
  );
  const seed = report.seed === undefined ? '' : `seed ${report.seed}`;
  return [report.scenario, ...counts, seed, report.transport].filter(Boolean).join(', ');
}

export function warningsOf([before, after]: Pair, drift: Drift | undefined): string[] {
  const warnings: string[] = [];
  const differences = WORKLOAD.filter(
    (key) => before[key] !== undefined && after[key] !== undefined && before[key] !== after[key],
  ).map((key) => `${key} ${before[key]} and ${after[key]}`);
  if (differences.length > 0)
    warnings.push(`the workloads differ (${differences.join('; ')}), so a change need not be the code's`);
  const [from, to] = [before, after].map(
    ({ environment }) => environment && `${describeHost(environment)}, Node ${environment.node}`,
  );
  if (from && to && from !== to) warnings.push(`the hosts differ (${from}; ${to})`);
  if (Boolean(before.ownActionMs) !== Boolean(after.ownActionMs))
    warnings.push('only one report is of a swarm, whose tick includes sockets');
  if (before.dropped || after.dropped)
    warnings.push(`bots were dropped (${before.dropped ?? 0} and ${after.dropped ?? 0}), which lightens the load`);
  if (drift && !drift.isReal && directionOf(drift.ratio, TOLERANCE) !== 0) {
    const advice = drift.ofMachine.length > 1 ? 'more --runs' : 'alternating runs, with --against,';
    warnings.push(
      `all systems moved together by ${signedPercent(drift.ratio)}, which is put down to the machine; ${advice} can tell whether it is the code`,
    );
  }
  return warnings;
}
