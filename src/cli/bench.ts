import { type Command, Option } from 'commander';
import type { Measured, Report } from '../../bench/report.ts';
import { describeTrial, figure, swarmFigures, tickFigures } from '../../bench/report-text.ts';
import type { Workload } from '../../bench/scenarios.ts';
import { findCapacity } from '../../bench/swarm/capacity.ts';
import { ABUSES, type SwarmOptions, type SwarmReport, TRANSPORTS } from '../../bench/swarm/plan.ts';
import type { BenchSetup, TickBenchOptions } from '../../bench/tick.ts';
import type { TickServices } from '../../bench/tick-process.ts';
import { UsageError } from '../base/errors.ts';
import { parseOverrides } from '../settings/load.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { addCompareCommand } from './bench-compare.ts';
import { behaviourFoldersOf, readContent } from './inputs.ts';
import { wholeNumber } from './options.ts';
import {
  budgetOption,
  checkOutputs,
  type OutputFlags,
  present,
  presentSweep,
  progress,
  withOutputs,
} from './run-output.ts';
import { type WorkloadFlags, withTickWorkload, withWorkload, workloadOf } from './workload-options.ts';

/** Each bot uses two connections, and each connection takes one of loopback's ephemeral ports. */
const MAX_BOTS = 14_000;

type Common = WorkloadFlags & OutputFlags;

interface SwarmFlags extends Common, Omit<SwarmOptions, keyof Workload> {
  readonly findCapacity?: boolean;
  readonly pin: boolean;
  readonly cluster?: boolean;
  readonly reload?: string;
}

export function addBenchCommands(program: Command): void {
  const bench = program.command('bench').description('measure the shard');
  withOutputs(withTickWorkload(bench.command('tick')))
    .description('time each system of a shard that has everything but sockets')
    .addOption(budgetOption())
    .action(tick);
  withOutputs(withWorkload(bench.command('swarm'), MAX_BOTS))
    .description('measure a live shard, with bots that sign in over loopback from another process')
    .option('--seconds <n>', 'how long to measure', wholeNumber(1, 3_600), 30)
    .option('--warm-up <seconds>', 'how long to play first', wholeNumber(0, 3_600), 10)
    .addOption(new Option('--transport <name>', 'how the bots connect').choices(TRANSPORTS).default('tcp'))
    .option('--relog <percent>', 'how many of them log out and in again each minute', wholeNumber(0, 1_000), 0)
    .addOption(new Option('--abuse <kinds...>', 'add clients that misbehave').choices(ABUSES).default([], 'none'))
    .addOption(budgetOption())
    .addOption(
      new Option(
        '--find-capacity',
        'search, from --players, for the largest population that holds the limits',
      ).conflicts(['profile', 'budget']),
    )
    .option('--cluster', 'run a realm, a gateway and two zones as processes, on a nats-server of their own')
    .addOption(
      new Option(
        '--reload <dir>',
        'keep adding these tables to --content, and taking them off, with /reload',
      ).conflicts('cluster'),
    )
    .option('--no-pin', 'let the server and the bots run on any core')
    .action(swarm);
  addCompareCommand(bench);
}

function setupOf(flags: Common): BenchSetup {
  const ofOneRun = (['profile', 'trace'] as const).find((flag) => flags[flag] !== undefined);
  if (ofOneRun && flags.players.length > 1)
    throw new UsageError(`--${ofOneRun} records one run; give --players one number`);
  checkOutputs(flags, [flags.scenario]);
  const overrides = parseOverrides(flags.set);
  return {
    overrides,
    behaviourFolders: behaviourFoldersOf(flags, []),
    content: flags.content && readContent(flags.content, resolveSettings(overrides)).content,
    profile: flags.profile,
  };
}

async function sweep(flags: Common, run: (players: number) => Promise<Report>): Promise<void> {
  const reports: Report[] = [];
  for (const players of flags.players) {
    progress(`run ${reports.length + 1} of ${flags.players.length}`);
    reports.push(await run(players));
  }
  await presentSweep(flags, reports);
}

async function tick(flags: Common & { readonly ticks: number }): Promise<void> {
  const setup = setupOf(flags);
  const { ticks, warmUp } = flags;
  const optionsFor = (players: number): TickBenchOptions => ({ ...workloadOf(flags, players), ticks, warmUp });
  if (flags.players.length > 1) return sweep(flags, (players) => tickApart(optionsFor(players), setup));
  const { benchTick } = await import('../../bench/tick.ts');
  const measured = await benchTick(optionsFor(flags.players[0]), setup, progress);
  await present(flags, measured, tickFigures(measured.report));
}

async function tickApart(options: TickBenchOptions, setup: BenchSetup): Promise<Report> {
  const { Subprocess } = await import('../../bench/swarm/subprocess.ts');
  const child = new Subprocess<TickServices>('the run', new URL('../../bench/tick-process.js', import.meta.url), []);
  return child.call('run', { options, setup }).finally(() => child.end());
}

async function swarm(flags: SwarmFlags): Promise<void> {
  const { benchSwarm } = await import('../../bench/swarm/swarm.ts');
  const { transport, seconds, warmUp, relog, abuse, pin, cluster } = flags;
  const common = setupOf(flags);
  if (flags.findCapacity && flags.players.length > 1)
    throw new UsageError('--find-capacity starts from one population; give --players one number');
  if (cluster && common.overrides['net.gateways'])
    throw new UsageError('net.gateways is not for a cluster; leave it out');
  if (flags.reload && !flags.content) throw new UsageError('--reload needs --content, the tables that it changes');
  const reload = flags.reload ? [...(flags.content ?? []), flags.reload] : undefined;
  const setup = { ...common, pin, cluster, reload };
  const run = (players: number): Promise<Measured<SwarmReport>> =>
    benchSwarm({ ...workloadOf(flags, players), transport, seconds, warmUp, relog, abuse }, setup, progress);
  if (flags.findCapacity) return searchCapacity(flags, run);
  if (flags.players.length > 1) return sweep(flags, async (players) => (await run(players)).report);
  const measured = await run(flags.players[0]);
  await present(flags, measured, swarmFigures(measured.report));
}

/** Reports the largest run that met the limits (or else the smallest run), and the result of every trial. */
async function searchCapacity(
  flags: SwarmFlags,
  run: (players: number) => Promise<Measured<SwarmReport>>,
): Promise<void> {
  const runs: Measured<SwarmReport>[] = [];
  const capacity = await findCapacity(flags.players[0], MAX_BOTS, async (players) => {
    const measured = await run(players);
    runs.push(measured);
    progress(describeTrial(measured.report));
    return measured.report.missed.length === 0;
  });
  runs.sort((a, b) => a.report.players - b.report.players);
  const reports = runs.map(({ report }) => report);
  const { report: best, times } = runs.find(({ report }) => report.players === capacity) ?? runs[0];
  const trials = reports.map(
    ({ players, tickMs: { p50, p99 }, ownActionMs, bystanderMs, dropped, missed, warnings }) => ({
      players,
      holds: missed.length === 0,
      tickMs: { p50, p99 },
      ownActionMs,
      bystanderMs,
      dropped,
      missed,
      warnings,
    }),
  );
  const figures = [
    ...swarmFigures(best),
    '',
    ...reports.map((report) => figure('trial', describeTrial(report))),
    figure('capacity', `${capacity} players`),
  ];
  const report = { ...best, capacity, trials };
  await present(flags, { report, times }, figures, { capacity, trials: reports });
}
