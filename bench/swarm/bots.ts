// The swarm's bot process, which reaches the shard only through sockets.
import { type EventLoopUtilization, performance } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../../src/base/errors.ts';
import { watchStrayErrors } from '../custom/custom-bot.ts';
import { ScenarioFile } from '../custom/scenario-file.ts';
import { percentile, percentiles, rounded } from '../report.ts';
import { isScenarioFile, randomForBots } from '../scenarios.ts';
import { BotPool } from './bot-pool.ts';
import type { BotFigures, Delays, Plan, SwarmOptions } from './plan.ts';
import { serve } from './subprocess.ts';

const ACT_MS = 4;
const JOINING_AT_ONCE = 50;
/** An overloaded shard admits one player a second. */
const STALLED = { joins: 30, withinMs: 10_000 };
const BOTTLENECK = { busy: 0.9, lateMs: 50 };

let pool: BotPool;
let file: ScenarioFile | undefined;
let joined = 0;
let signInSeconds = 0;
let neverJoined = 0;
let relogs = 0;
let lateMs: number[] = [];
let loopBefore: EventLoopUtilization;

async function joinAll(players: number): Promise<void> {
  const begunAt = performance.now();
  let [next, nextBefore] = [0, 0];
  const watch = setInterval(() => {
    if (next - nextBefore < STALLED.joins) neverJoined = players - next;
    nextBefore = next;
  }, STALLED.withinMs);
  async function keepJoining(): Promise<void> {
    for (; next < players - neverJoined; joined++) await pool.join(next++);
  }
  await Promise.all(Array.from({ length: JOINING_AT_ONCE }, keepJoining));
  clearInterval(watch);
  signInSeconds = rounded(Math.max(0, pool.enteredAt - begunAt) / 1_000);
}

function keepRelogging({ players, relog, seed }: SwarmOptions): void {
  const random = randomForBots(seed + 1);
  const [since, everyMs] = [performance.now(), 60_000 / ((players * relog) / 100)];
  let begun = 0;
  setInterval(() => {
    for (; begun < (performance.now() - since) / everyMs - 1; begun++) {
      void pool.relog(random.below(players)).then((didIt) => (relogs += Number(didIt)));
    }
  }, ACT_MS);
}

const delaysOf = (values: readonly number[]): Delays => ({ ...percentiles(values), samples: values.length });

function warningsOf(busy: number): string[] {
  const late = percentile(lateMs, 99);
  const warnings = [...new Set(pool.dropReasons)].map((cause) => `a bot was dropped: ${cause}`);
  if (neverJoined > 0)
    warnings.push(`${neverJoined} bots never tried to enter, because the shard had all but stopped admitting`);
  if (busy > BOTTLENECK.busy || late > BOTTLENECK.lateMs) {
    const evidence = `busy ${Math.round(100 * busy)}% of the time, and up to ${Math.round(late)} ms late`;
    warnings.push(
      `the bots were the bottleneck (${evidence}), so delays are overstated and the load may be understated`,
    );
  }
  return warnings;
}

const services = {
  async join({ plan, options }: { plan: Plan; options: SwarmOptions }): Promise<void> {
    file = isScenarioFile(options.scenario) ? await ScenarioFile.load(options.scenario) : undefined;
    if (file) watchStrayErrors(file);
    pool = new BotPool(plan, randomForBots(options.seed + 2), file);
    let actedAt = performance.now();
    setInterval(() => {
      lateMs.push(performance.now() - actedAt - ACT_MS);
      actedAt = performance.now();
      pool.act();
    }, ACT_MS);
    await joinAll(options.players);
    // Or a short run would measure idle bots.
    await delay(Math.max(0, pool.allActingAt - performance.now()));
    if (options.relog > 0) keepRelogging(options);
  },

  /** Returns how many bots have joined, or failed to. Throws if the scenario's code has. */
  check(): number {
    file?.check();
    return joined;
  },

  begin(): void {
    pool.observations.ownActionMs.length = 0;
    pool.observations.bystanderMs.length = 0;
    lateMs = [];
    relogs = 0;
    loopBefore = performance.eventLoopUtilization();
  },

  finish(): BotFigures {
    const { faults, dropReasons, observations } = pool;
    const observers = [...pool.observers.values()];
    const [fault] = [...faults, ...observers.flatMap((observer) => observer.fault ?? [])];
    if (fault) throw new UserError(`the figures do not count, because a bot was sent something wrong: ${fault}`);
    const busy = performance.eventLoopUtilization(loopBefore).utilization;
    return {
      dropped: dropReasons.length + neverJoined,
      relogs,
      signInSeconds,
      ownActionMs: delaysOf([...observations.ownActionMs, ...observers.flatMap((observer) => observer.waits())]),
      bystanderMs: delaysOf(observations.bystanderMs),
      botsBusy: rounded(busy),
      warnings: warningsOf(busy),
    };
  },
};

export type BotServices = typeof services;

serve(services);
