// The table of a sweep over `--players`, for the terminal and the HTML report alike.
import type { Report } from './report.ts';
import { isSwarm } from './swarm/plan.ts';

/** The first row is the headings. */
export function sweepRows(reports: readonly Report[]): string[][] {
  const rows = reports.map((report) => ({
    players: `${report.players}`,
    'tick p50 ms': report.tickMs.p50.toFixed(3),
    'p99 ms': report.tickMs.p99.toFixed(3),
    'max ms': report.tickMs.max.toFixed(3),
    'peak MB': `${report.rssMb}`,
    ...(isSwarm(report) && {
      'own p99': report.ownActionMs.p99.toFixed(1),
      'others p99': report.bystanderMs.p99.toFixed(1),
      holds: report.missed.length === 0 ? 'yes' : 'no',
    }),
    'costliest system': Object.entries(report.systems).sort(([, a], [, b]) => b.mean - a.mean)[0]?.[0] ?? '',
  }));
  return [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))];
}

export function sweepWarnings(reports: readonly Report[]): string[] {
  return reports
    .filter(isSwarm)
    .flatMap(({ players, missed, warnings }) => [...missed, ...warnings].map((text) => `${players} players: ${text}`));
}
