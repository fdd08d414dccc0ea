import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { TickFigures } from '../../src/contracts/inspector.ts';
import { startNatsServer } from '../../src/links/nats/nats-server.ts';
import { countdown, type Progress } from '../progress.ts';
import { type Measured, mean, percentiles, rounded, summariseTimes } from '../report.ts';
import { isScenarioFile } from '../scenarios.ts';
import { withScratchFolder } from '../scratch-folder.ts';
import type { BenchSetup } from '../tick.ts';
import type { AbuserServices } from './abusers.ts';
import { rssAnonMb } from './anonymous-memory.ts';
import type { BotServices } from './bots.ts';
import { placeOnCores } from './cores.ts';
import type { HostServices } from './host.ts';
import type { Plan, SwarmOptions, SwarmReport } from './plan.ts';
import type { HostRequest } from './server-setup.ts';
import { Subprocess } from './subprocess.ts';

const SECONDS_PER_MEMORY_SAMPLE = 10;
/** One core each for two zones and a gateway, and one shared by the realm and NATS. */
const CLUSTER_CORES = 4;
/** Limits on p99 latency, in ticks. */
const OWN_ACTION_LIMIT = 2;
const BYSTANDER_LIMIT = 5;

export interface SwarmSetup extends BenchSetup {
  readonly pin: boolean;
  readonly cluster?: boolean;
  readonly reload?: HostRequest['reload'];
}

/**
 * Runs a shard, as one process or a cluster, and bots in another process, over loopback. This process only coordinates.
 */
export function benchSwarm(
  options: SwarmOptions,
  setup: SwarmSetup,
  progress: Progress,
): Promise<Measured<SwarmReport>> {
  return withScratchFolder(async (dataFolder) => {
    const threads = setup.cluster ? CLUSTER_CORES : 1 + (setup.overrides['net.gateways'] ?? 0);
    const cores = placeOnCores(setup.pin ? threads : Number.POSITIVE_INFINITY);
    const nats = setup.cluster ? await startNatsServer({ port: 0, storeFolder: join(dataFolder, 'nats') }) : undefined;
    const script = new URL(nats ? './nats/host.js' : './host.js', import.meta.url);
    const host = new Subprocess<HostServices>('the shard', script, cores.server);
    const bots = new Subprocess<BotServices>('the bots', new URL('./bots.js', import.meta.url), cores.bots);
    const abusers =
      options.abuse.length > 0
        ? new Subprocess<AbuserServices>('the abusers', new URL('./abusers.js', import.meta.url), cores.bots)
        : undefined;
    try {
      progress(
        `starting ${options.scenario}: ${options.players} players over ${options.transport}, ${cores.description}`,
      );
      const plan = await host.call('start', {
        ...setup,
        options,
        dataFolder,
        nats: nats && { url: `nats://127.0.0.1:${nats.port}`, pid: nats.child.pid ?? 0 },
      });
      await signIn(bots, plan, options, progress);
      await eachSecond(options.warmUp, `warming up for ${options.warmUp} s`, progress, () => bots.call('check'));
      await abusers?.call('begin', { plan, abuse: options.abuse });
      const { report, times } = await measure(host, bots, options, [host.pid, ...(plan.otherPids ?? [])], progress);
      const { abusesEnded, warnings = [] } = (await abusers?.call('finish')) ?? {};
      return { report: { ...report, abusesEnded, warnings: [...report.warnings, ...warnings] }, times };
    } finally {
      nats?.child.kill('SIGKILL');
      await Promise.all([abusers?.end(), bots.end(), host.end(), nats?.exited]);
    }
  });
}

async function signIn(
  bots: Subprocess<BotServices>,
  plan: Plan,
  options: SwarmOptions,
  progress: Progress,
): Promise<void> {
  const show = countdown(progress, 'signing in', options.players);
  const joined = bots.call('join', { plan, options }).then(() => true);
  while (!(await Promise.race([joined, delay(1_000, false)]))) show(await bots.call('check'));
}

async function eachSecond(
  seconds: number,
  step: string,
  progress: Progress,
  work: (second: number) => Promise<unknown>,
): Promise<void> {
  const show = countdown(progress, step, seconds);
  const begunAt = performance.now();
  for (let second = 1; second <= seconds; second++) {
    await delay(Math.max(0, begunAt + 1_000 * second - performance.now()));
    await work(second);
    show(second);
  }
}

async function measure(
  host: Subprocess<HostServices>,
  bots: Subprocess<BotServices>,
  options: SwarmOptions,
  serverPids: readonly number[],
  progress: Progress,
): Promise<Measured<SwarmReport>> {
  await host.call('begin');
  await bots.call('begin');
  const times: TickFigures[] = [];
  const rssMbOverTime: number[] = [];
  const rssAnonMbOverTime: number[] | undefined = rssAnonMb(serverPids) === undefined ? undefined : [];
  await eachSecond(options.seconds, `measuring for ${options.seconds} s`, progress, async (second) => {
    const [{ ticks, rssMb }] = await Promise.all([host.call('drain'), bots.call('check')]);
    times.push(...ticks);
    if (second % SECONDS_PER_MEMORY_SAMPLE !== 0) return;
    rssMbOverTime.push(rssMb);
    rssAnonMbOverTime?.push(rssAnonMb(serverPids) ?? 0);
  });
  const [client, server] = await Promise.all([bots.call('finish'), host.call('finish')]);

  const hasThreads = times.some(({ gatewaysMs }) => gatewaysMs.length > 0);
  const tickThreadMs = (server.cluster?.zones ?? 1) * mean(times.map(({ totalMs }) => totalMs));
  const otherThreadsMs = mean(times.map(({ gatewaysMs }) => gatewaysMs.reduce((sum, ms) => sum + ms, 0)));
  const figures = {
    ...options,
    ticks: times.length,
    ...summariseTimes(times),
    ...client,
    ...server,
    gatewayMs: hasThreads ? percentiles(times.map(({ gatewaysMs }) => Math.max(0, ...gatewaysMs))) : undefined,
    tickThreadShare: rounded(tickThreadMs / (tickThreadMs + otherThreadsMs)),
    rssMbOverTime,
    rssAnonMbOverTime,
    warnings: [...client.warnings, ...server.warnings],
  };
  return { report: { ...figures, missed: limitsMissedBy(figures) }, times };
}

export function limitsMissedBy(report: Omit<SwarmReport, 'missed'>): string[] {
  const { budgetMs, dropped } = report;
  const limits = [
    ['tick', report.ticks > 0 ? report.tickMs.p99 : Number.POSITIVE_INFINITY, budgetMs],
    ['gateway', report.gatewayMs?.p99 ?? 0, budgetMs],
    ['own action', report.ownActionMs.p99, OWN_ACTION_LIMIT * budgetMs],
    ['bystander', report.bystanderMs.p99, BYSTANDER_LIMIT * budgetMs],
  ] as const;
  const missed = limits.filter(([, ms, most]) => ms > most).map(([name, , most]) => `${name} p99 is over ${most} ms`);
  if (report.ownActionMs.samples === 0) missed.push('no own action was timed');
  // Bystander latency cannot be measured if no player sees another, and a scenario file's bots need not move.
  if (report.bystanderMs.samples === 0 && report.inView.players >= 1 && !isScenarioFile(report.scenario))
    missed.push('no bystander was timed');
  return dropped > 0 ? [...missed, `${dropped} dropped`] : missed;
}
