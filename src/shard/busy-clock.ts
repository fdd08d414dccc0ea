import { performance } from 'node:perf_hooks';

/** Milliseconds for which this thread has not been waiting for work. */
export function busyClock(): number {
  return performance.now() - performance.nodeTiming.idleTime;
}
