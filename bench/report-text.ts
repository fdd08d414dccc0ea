import type { Percentiles, Report, TickReport, Timing } from './report.ts';
import type { SwarmReport } from './swarm/plan.ts';

export const figure = (label: string, text: string): string => label.padEnd(12) + text;

/** `more` are further lines of figures. */
export function formatReport(report: Report, more: readonly string[]): string {
  const width = Math.max(14, ...Object.keys(report.systems).map((name) => name.length)) + 2;
  const row = (name: string, ...cells: string[]): string =>
    name.padEnd(width) + cells.map((cell) => cell.padStart(10)).join('');
  const cellsOf = ({ p50, p99 }: Timing): string[] => [p50.toFixed(3), p99.toFixed(3)];
  return [
    `${report.scenario}: ${report.players} players, ${report.monsters} monsters, ${report.ticks} ticks, seed ${report.seed}`,
    '',
    row('system', 'p50 ms', 'p99 ms', 'work'),
    ...Object.entries(report.systems).map(([name, system]) =>
      row(name, ...cellsOf(system), system.work > 0 ? system.work.toFixed(1) : '').trimEnd(),
    ),
    `${row('whole tick', ...cellsOf(report.tickMs))}   (max ${report.tickMs.max.toFixed(3)})`,
    '',
    figure('in view', `${report.inView.players.toFixed(1)} players, ${report.inView.monsters.toFixed(1)} monsters`),
    figure('fighting', `${report.hits} hits, ${report.kills} kills`),
    figure('traffic', `${report.bytesPerPlayerSecond} bytes per player per second`),
    figure('memory', `${report.rssMb} MB at its peak`),
    ...more,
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
  return [
    ...(byMinute.length > 1 ? [figure('', `${byMinute.join(', ')} MB, minute by minute`)] : []),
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
