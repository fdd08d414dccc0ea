import type { Standing } from './figures.ts';

const times = (ratio: number | null): string => (ratio === null ? '-' : `${ratio.toFixed(2)}x`);

const COLUMNS: Record<string, (standing: Standing) => string> = {
  server: ({ contender }) => (contender === 'aushard' ? contender : `Colyseus, ${contender}`),
  'CPU ms/player/s': ({ serverCpuMsPerPlayerSecond }) => serverCpuMsPerPlayerSecond.toFixed(3),
  'CPU ratio': ({ cpuRatio }) => times(cpuRatio),
  'bytes/client/s': ({ bytesPerPlayerSecond }) => bytesPerPlayerSecond.toFixed(0),
  'bytes ratio': ({ bytesRatio }) => times(bytesRatio),
  'in view': ({ playersInView }) => playersInView.toFixed(1),
  'peak MB': ({ rssMb }) => rssMb.toFixed(0),
  Hz: ({ ticksPerSecond }) => ticksPerSecond.toFixed(1),
  core: ({ coreShare }) => `${Math.round(coreShare * 100)}%`,
};

export function formatTable(standings: readonly Standing[]): string {
  const rows = [
    Object.keys(COLUMNS),
    ...standings.map((standing) => Object.values(COLUMNS).map((cellOf) => cellOf(standing))),
  ];
  const align = (cell: string, column: number): string => {
    const width = Math.max(...rows.map((row) => row[column].length));
    return column === 0 ? cell.padEnd(width) : cell.padStart(width);
  };
  return rows.map((row) => row.map(align).join('  ')).join('\n');
}
