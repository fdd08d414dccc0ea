import type { Report, TickReport, Timing } from './report.ts';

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
