import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Run } from './figures.ts';
import type { Workload } from './workload.ts';

const COMMAND = join(import.meta.dirname, '../../dist/src/cli/main.js');

/** The part of `aushard bench swarm --json` that is compared. */
interface SwarmReport {
  readonly players: number;
  readonly dropped: number;
  readonly ticks: number;
  readonly seconds: number;
  readonly serverCpuMsPerPlayerSecond: number;
  readonly bytesPerPlayerSecond: number;
  readonly inView: { readonly players: number };
  readonly rssMb: number;
  readonly warnings: readonly string[];
}

export function runAushard({ players, seconds, flushTicks }: Workload): Run {
  const args = [
    `bench swarm --scenario walk --players ${players} --seconds ${seconds} --transport ws --json`,
    // With so few writes allowed in a tick, every client waits the whole of `net.flush_ticks`, as in Colyseus.
    `--set net.flush_ticks=${flushTicks} --set net.writes_per_tick=1`,
  ].flatMap((words) => words.split(' '));
  const { status, stdout } = spawnSync(process.execPath, [COMMAND, ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`aushard ${args.join(' ')} failed.\n${stdout}`.trimEnd());

  const report: SwarmReport = JSON.parse(stdout);
  if (report.dropped > 0) throw new Error(`aushard dropped ${report.dropped} players.`);
  return {
    contender: 'aushard',
    figures: {
      serverCpuMsPerPlayerSecond: report.serverCpuMsPerPlayerSecond,
      bytesPerPlayerSecond: report.bytesPerPlayerSecond,
      playersInView: report.inView.players,
      rssMb: report.rssMb,
      ticksPerSecond: report.ticks / report.seconds,
      coreShare: (report.serverCpuMsPerPlayerSecond * report.players) / 1_000,
    },
    warnings: report.warnings,
  };
}
