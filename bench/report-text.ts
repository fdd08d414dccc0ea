import { describeBuild, describeHost, type Environment } from './environment.ts';
import type { Percentiles, Report, TickReport } from './report.ts';
import type { SwarmReport } from './swarm/plan.ts';

export const figure = (label: string, text: string): string => label.padEnd(12) + text;

/** A system is negligible if both its mean and its p99 are under this share of the tick's. */
const NEGLIGIBLE_SHARE = 0.01;

/** Pads cells into columns. The first and the last hold text, and the rest numbers. */
export function alignRows(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const align = (cell: string, column: number): string =>
    column === 0 || column === widths.length - 1 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((cells) => cells.map(align).join('  ').trimEnd());
}

export const SYSTEM_HEADINGS = ['system', 'p50 ms', 'p99 ms', 'mean ms', 'work'];

/** The costliest system first, and the negligible ones as one row. Percentiles cannot be summed, so it has only a mean. */
export function systemRows({ systems, tickMs }: Report): string[][] {
  const ranked = Object.entries(systems).sort(([, a], [, b]) => b.mean - a.mean);
  const negligible = ranked.filter(
    ([, { mean, p99 }]) => mean < NEGLIGIBLE_SHARE * tickMs.mean && p99 < NEGLIGIBLE_SHARE * tickMs.p99,
  );
  const folded = negligible.length > 1 ? negligible : [];
  const rows = ranked
    .filter((system) => !folded.includes(system))
    .map(([name, { p50, p99, mean, work }]) => [
      name,
      ...[p50, p99, mean].map((ms) => ms.toFixed(3)),
      work > 0 ? work.toFixed(1) : '',
    ]);
  const foldedMs = folded.reduce((sum, [, { mean }]) => sum + mean, 0);
  return folded.length > 0 ? [...rows, [`${folded.length} others`, '', '', foldedMs.toFixed(3), '']] : rows;
}

export function environmentFigures(environment?: Environment): [label: string, text: string][] {
  if (!environment) return [];
  return [
    ['build', describeBuild(environment)],
    ['host', describeHost(environment)],
  ];
}

/** `more` are further lines of figures. */
export function formatReport(report: Report, more: readonly string[]): string {
  const { p50, p99, mean, max } = report.tickMs;
  const whole = ['whole tick', ...[p50, p99, mean].map((ms) => ms.toFixed(3)), '', `(max ${max.toFixed(3)})`];
  return [
    `${report.scenario}: ${report.players} players, ${report.monsters} monsters, ${report.ticks} ticks, seed ${report.seed}`,
    '',
    ...alignRows([...[SYSTEM_HEADINGS, ...systemRows(report)].map((cells) => [...cells, '']), whole]),
    '',
    figure('in view', `${report.inView.players.toFixed(1)} players, ${report.inView.monsters.toFixed(1)} monsters`),
    figure('fighting', `${report.hits} hits, ${report.kills} kills`),
    figure('traffic', `${report.bytesPerPlayerSecond} bytes per player per second`),
    figure('memory', `${report.rssMb} MB at its peak`),
    ...more,
    ...environmentFigures(report.environment).map((entry) => figure(...entry)),
  ].join('\n');
}

export function tickFigures({ awake, stateHash }: TickReport): string[] {
  return [
    ...Object.entries(awake).map(([name, count]) => figure('awake', `${count} monsters with ${name}`)),
    figure('state hash', stateHash),
  ];
}

export function swarmFigures(report: SwarmReport): string[] {
  const { cluster, gatewayMs, missed, relogs, rssMbOverTime } = report;
  const delays = ({ p50, p99 }: Percentiles): string => `p50 ${p50.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms`;
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const cpuMs = report.serverCpuMsPerPlayerSecond;
  const byMinute = rssMbOverTime.filter((_, index) => index % 6 === 5);
  const anonymousMb = report.rssAnonMbOverTime?.at(-1);
  return [
    ...(byMinute.length > 1 ? [figure('', `${byMinute.join(', ')} MB, minute by minute`)] : []),
    ...(anonymousMb ? [figure('', `${anonymousMb} MB at the last sample, less mapped pages`)] : []),
    figure('sign-in', `${report.signInSeconds.toFixed(1)} s until the last bot was in`),
    figure('own action', `${delays(report.ownActionMs)}, of ${report.ownActionMs.samples}`),
    figure('bystanders', `${delays(report.bystanderMs)}, of ${report.bystanderMs.samples}`),
    ...(gatewayMs
      ? [
          figure(
            'gateways',
            `${delays(gatewayMs)}; the tick's thread does ${percent(report.tickThreadShare)} of the work`,
          ),
        ]
      : []),
    figure('server CPU', `${cpuMs} ms per player per second, ${percent((cpuMs * report.players) / 1_000)} of a core`),
    ...Object.entries(cluster?.roles ?? {}).map(([role, cost]) =>
      figure('', `${role}: ${cost.cpuMsPerPlayerSecond} ms, ${cost.rssMb} MB`),
    ),
    ...(cluster ? [figure('handovers', `${cluster.handovers}, between ${cluster.zones} zones`)] : []),
    figure(
      'bots',
      `over ${report.transport}, ${percent(report.botsBusy)} busy, ${report.dropped} dropped, ${relogs} relogs`,
    ),
    ...(report.reloadSeconds
      ? [figure('reloads', `${report.reloadSeconds.length}, of ${report.reloadSeconds.join(', ')} s`)]
      : []),
    ...Object.entries(report.abusesEnded ?? {}).map(([kind, count]) =>
      figure('abuse', `${kind}: ${count} attempts ended`),
    ),
    figure('verdict', missed.length > 0 ? `does not hold: ${missed.join('; ')}` : 'holds'),
    ...report.warnings.map((warning) => figure('warning', warning)),
  ];
}

export function describeTrial(report: SwarmReport): string {
  const { bystanderMs, missed, ownActionMs, players, tickMs, warnings } = report;
  const [tick, own, bystanders] = [tickMs, ownActionMs, bystanderMs].map(({ p99 }) => Math.round(p99));
  const verdict = missed.length > 0 ? 'does not hold' : 'holds';
  const p99s = `p99 ms: tick ${tick}, own action ${own}, bystanders ${bystanders}`;
  return [`${players} players: ${verdict}`, p99s, `${report.dropped} dropped`, ...warnings].join('; ');
}
