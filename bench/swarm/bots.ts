// The swarm's bot process, which reaches the shard only through sockets.
import { type EventLoopUtilization, performance } from 'node:perf_hooks';
import { UserError } from '../../src/base/errors.ts';
import { percentile, percentiles, rounded } from '../report.ts';
import { randomForBots } from '../scenarios.ts';
import { Flock } from './flock.ts';
import type { BotFigures, Delays, Plan, SwarmOptions } from './plan.ts';
import { serve } from './subprocess.ts';

const ACT_MS = 4;
const JOINING_AT_ONCE = 50;
/** An overloaded shard admits one player a second. */
const STALLED = { joins: 30, withinMs: 10_000 };
const BOTTLENECK = { busy: 0.9, lateMs: 50 };

let flock: Flock;
let keptOut = 0;
let relogs = 0;
let lateMs: number[] = [];
let loopBefore: EventLoopUtilization;

async function joinAll(players: number): Promise<void> {
  let [next, nextBefore] = [0, 0];
  const watch = setInterval(() => {
    if (next - nextBefore < STALLED.joins) keptOut = players - next;
    nextBefore = next;
  }, STALLED.withinMs);
  async function keepJoining(): Promise<void> {
    while (next < players - keptOut) await flock.join(next++);
  }
  await Promise.all(Array.from({ length: JOINING_AT_ONCE }, keepJoining));
  clearInterval(watch);
}

function keepRelogging({ players, relog, seed }: SwarmOptions): void {
  const random = randomForBots(seed + 1);
  const [since, everyMs] = [performance.now(), 60_000 / ((players * relog) / 100)];
  let begun = 0;
  setInterval(() => {
    for (; begun < (performance.now() - since) / everyMs - 1; begun++) {
      void flock.relog(random.below(players)).then((didIt) => (relogs += Number(didIt)));
    }
  }, ACT_MS);
}

const delaysOf = (values: readonly number[]): Delays => ({ ...percentiles(values), samples: values.length });

function warningsOf(busy: number): string[] {
  const late = percentile(lateMs, 99);
  const warnings = [...new Set(flock.losses)].map((cause) => `a bot was dropped: ${cause}`);
  if (keptOut > 0)
    warnings.push(`${keptOut} bots never tried to enter, because the shard had all but stopped admitting`);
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
    flock = new Flock(plan, randomForBots(options.seed + 2));
    let actedAt = performance.now();
    setInterval(() => {
      lateMs.push(performance.now() - actedAt - ACT_MS);
      actedAt = performance.now();
      flock.act();
    }, ACT_MS);
    await joinAll(options.players);
    if (options.relog > 0) keepRelogging(options);
  },

  begin(): void {
    flock.testimony.ownActionMs.length = 0;
    flock.testimony.bystanderMs.length = 0;
    lateMs = [];
    relogs = 0;
    loopBefore = performance.eventLoopUtilization();
  },

  finish(): BotFigures {
    const { faults, losses, testimony } = flock;
    const witnesses = [...flock.witnesses.values()];
    const [fault] = [...faults, ...witnesses.flatMap((witness) => witness.fault ?? [])];
    if (fault) throw new UserError(`the figures do not count, because a bot was sent something wrong: ${fault}`);
    const busy = performance.eventLoopUtilization(loopBefore).utilization;
    return {
      dropped: losses.length + keptOut,
      relogs,
      ownActionMs: delaysOf([...testimony.ownActionMs, ...witnesses.flatMap((witness) => witness.waits())]),
      bystanderMs: delaysOf(testimony.bystanderMs),
      botsBusy: rounded(busy),
      warnings: warningsOf(busy),
    };
  },
};

export type BotServices = typeof services;

serve(services);
