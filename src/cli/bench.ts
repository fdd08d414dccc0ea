import { type Command, Option } from 'commander';
import type { Measured } from '../../bench/report.ts';
import { describeTrial, figure, formatReport, swarmFigures, tickFigures } from '../../bench/report-text.ts';
import type { Workload } from '../../bench/scenarios.ts';
import { findCapacity } from '../../bench/swarm/capacity.ts';
import { ABUSES, type SwarmOptions, type SwarmReport, TRANSPORTS } from '../../bench/swarm/plan.ts';
import type { BenchSetup } from '../../bench/tick.ts';
import { UsageError } from '../base/errors.ts';
import { parseOverrides } from '../settings/load.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { addCompareCommand } from './bench-compare.ts';
import { behaviourFoldersOf, readContent } from './inputs.ts';
import { contentOption, wholeNumber } from './options.ts';
import { printResult } from './output.ts';
import { checkOutputs, type OutputFlags, present, progress, withOutputs, writeHtml } from './run-output.ts';
import { type WorkloadFlags, withTickWorkload, withWorkload, workloadOf } from './workload-options.ts';

/** Each bot uses two connections, and each connection takes one of loopback's ephemeral ports. */
const MAX_BOTS = 14_000;

type Common = WorkloadFlags & OutputFlags;

interface SwarmFlags extends Common, Omit<SwarmOptions, keyof Workload> {
  readonly content?: string[];
  readonly findCapacity?: boolean;
  readonly pin: boolean;
  readonly cluster?: boolean;
}

export function addBenchCommands(program: Command): void {
  const bench = program.command('bench').description('measure the shard');
  withOutputs(withTickWorkload(bench.command('tick')))
    .description('time each system of a shard that has everything but sockets')
    .action(tick);
  withOutputs(withWorkload(bench.command('swarm'), MAX_BOTS))
    .description('measure a live shard, with bots that sign in over loopback from another process')
    .option('--seconds <n>', 'how long to measure', wholeNumber(1, 3_600), 30)
    .option('--warm-up <seconds>', 'how long to play first', wholeNumber(0, 3_600), 10)
    .addOption(new Option('--transport <name>', 'how the bots connect').choices(TRANSPORTS).default('tcp'))
    .option('--relog <percent>', 'how many of them log out and in again each minute', wholeNumber(0, 1_000), 0)
    .addOption(new Option('--abuse <kinds...>', 'add clients that misbehave').choices(ABUSES).default([], 'none'))
    .addOption(contentOption('generated tables').conflicts('monsters'))
    .addOption(
      new Option(
        '--find-capacity',
        'search, from --players, for the largest population that holds the limits',
      ).conflicts('profile'),
    )
    .option('--cluster', 'run a realm, a gateway and two zones as processes, on a nats-server of their own')
    .option('--no-pin', 'let the server and the bots run on any core')
    .action(swarm);
  addCompareCommand(bench);
}

function setupOf(flags: Common): BenchSetup {
  checkOutputs(flags);
  return {
    overrides: parseOverrides(flags.set),
    behaviourFolders: behaviourFoldersOf(flags, []),
    profile: flags.profile,
  };
}

async function tick(flags: Common & { readonly ticks: number }): Promise<void> {
  const { benchTick } = await import('../../bench/tick.ts');
  const measured = await benchTick({ ...workloadOf(flags), ticks: flags.ticks }, setupOf(flags), progress);
  await present(flags, measured, tickFigures(measured.report));
}

async function swarm(flags: SwarmFlags): Promise<void> {
  const { benchSwarm } = await import('../../bench/swarm/swarm.ts');
  const { transport, seconds, warmUp, relog, abuse, pin, cluster } = flags;
  const common = setupOf(flags);
  const content = flags.content && readContent(flags.content, resolveSettings(common.overrides)).content;
  if (cluster && common.overrides['net.gateways'])
    throw new UsageError('a cluster has no gateway threads; leave out net.gateways');
  const setup = { ...common, content, pin, cluster };
  const run = (players: number): Promise<Measured<SwarmReport>> =>
    benchSwarm({ ...workloadOf({ ...flags, players }), transport, seconds, warmUp, relog, abuse }, setup, progress);
  if (flags.findCapacity) return searchCapacity(flags, run);
  const measured = await run(flags.players);
  await present(flags, measured, swarmFigures(measured.report));
}

/** Reports the largest run that met the limits (or else the smallest run), and the result of every trial. */
async function searchCapacity(
  flags: SwarmFlags,
  run: (players: number) => Promise<Measured<SwarmReport>>,
): Promise<void> {
  const runs: Measured<SwarmReport>[] = [];
  const capacity = await findCapacity(flags.players, MAX_BOTS, async (players) => {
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
  printResult(flags, { ...best, capacity, trials }, formatReport(best, figures));
  await writeHtml(flags, ({ runPage }) => runPage({ report: best, times }, figures, { capacity, trials: reports }));
}
