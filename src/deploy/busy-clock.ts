import { performance } from 'node:perf_hooks';
import type { Meter } from '../ecs/meter.ts';

const notWaiting = (): number => performance.now() - performance.nodeTiming.idleTime;

function onProcessor(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
}

/** What `notWaiting` has counted wrongly. */
let excessMs = 0;
/** The two clocks at the last reading, while the thread is being profiled. */
let last: { notWaiting: number; onProcessor: number } | undefined;

/** Milliseconds for which this thread has not been waiting for work. */
export function busyClock(): number {
  if (!last) return notWaiting() - excessMs;
  const now = { notWaiting: notWaiting(), onProcessor: onProcessor() };
  excessMs += Math.max(0, now.notWaiting - last.notWaiting - (now.onProcessor - last.onProcessor));
  last = now;
  return now.notWaiting - excessMs;
}

/**
 * The profiler's signals interrupt the event loop's waits, which libuv then takes for work. So that an idle shard does
 * not act overloaded, no more is counted meanwhile than the process spent on a processor.
 */
export function allowForProfiler(isProfiling: boolean): void {
  busyClock();
  last = isProfiling ? { notWaiting: notWaiting(), onProcessor: onProcessor() } : undefined;
}

/** What the thread does between ticks, unmetered: reading sockets, signing in, serving pages, collecting garbage. */
export function ioCharger(meter: Meter, clock: () => number): () => void {
  const section = meter.open('io');
  let chargedUpTo = Number.POSITIVE_INFINITY;
  return () => {
    const now = clock();
    meter.chargeRest(section, now - chargedUpTo);
    chargedUpTo = now;
  };
}
