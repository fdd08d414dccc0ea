// Stops scripts that do not return. Stopping skips every `catch` and `finally` inside the script.
import type { Session } from 'node:inspector';
import { extname } from 'node:path';
import { createContext, Script } from 'node:vm';
import { isMainThread, Worker } from 'node:worker_threads';
import { inspector, isDebuggable } from '../../base/debugging.ts';
import { findThreadStatFile } from './thread-timer.ts';
import { BLOCKED_TIMEOUTS, Cell, JobState, type WatchdogData } from './watchdog-state.ts';

export interface Job {
  run(): void;
  /** Called after `run` was stopped, with the reason as a clause: "did not return within …". */
  timedOut(reason: string): void;
  /** Called last, before the next job runs. It is never cut short. */
  finish?(): void;
}

type Watchdog = (jobs: readonly Job[], timeoutMs: number) => void;

const ENTRY = 'aushard.watchdog';
const MAX_SERIAL = 2 ** 30;

/** One for the process, however many worlds it has, because it guards the thread that they share. */
let watchdog: Watchdog | undefined;

/** Runs the jobs in turn, each with `timeoutMs` of CPU time. */
export function runWatched(jobs: readonly Job[], timeoutMs: number): void {
  if (jobs.length === 0) return;
  // A test runner may put an arena on a worker thread, which the inspector of another cannot reach.
  watchdog ??= isMainThread && inspector ? startWatchdog(new inspector.Session()) : createVmWatchdog();
  watchdog(jobs, timeoutMs);
}

/**
 * A lasting thread samples the running job, and terminates it through the inspector. A termination unwinds the stack
 * as far as the nearest `Runtime.evaluate`, so jobs run inside one. That call is synchronous, and takes about 15 µs.
 */
function startWatchdog(session: Session): Watchdog {
  session.connect();
  const cells = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT * Object.keys(Cell).length));
  startThread({ cells, statFile: findThreadStatFile() })
    .once('error', (error) => {
      process.emitWarning(`the watchdog's thread failed (${error.message}), so scripts are timed by the wall clock`);
      watchdog = createVmWatchdog();
    })
    .unref();

  let serial = 0;
  let evaluated: (() => void) | undefined;
  // With the URL, because a process may hold two copies of this package.
  const entry = `${ENTRY} ${import.meta.url}`;
  Object.defineProperty(globalThis, Symbol.for(entry), { value: () => evaluated?.(), configurable: true });
  const call = { expression: `globalThis[Symbol.for(${JSON.stringify(entry)})]()` };

  function runOne(job: Job): void {
    const own = (serial = (serial % MAX_SERIAL) + 1);
    Atomics.store(cells, Cell.job, own);
    try {
      job.run();
    } finally {
      // If a termination is on its way, it must land here and not in the engine.
      if (Atomics.compareExchange(cells, Cell.job, own, JobState.idle) !== own)
        for (;;) Atomics.wait(cells, Cell.job, Atomics.load(cells, Cell.job));
    }
  }

  return (jobs, timeoutMs) => {
    // A script that steps an arena of its own is being watched already.
    if (evaluated) return jobs.forEach(runUnwatched);
    Atomics.store(cells, Cell.timeoutMs, timeoutMs);
    Atomics.store(cells, Cell.isDebuggable, Number(isDebuggable()));
    const errors: unknown[] = [];
    for (let next = 0; next < jobs.length; ) {
      evaluated = () => {
        try {
          while (next < jobs.length) {
            const job = jobs[next++];
            runOne(job);
            job.finish?.();
          }
        } catch (error) {
          errors.push(error);
        }
      };
      session.post('Runtime.evaluate', call);
      evaluated = undefined;
      const state = Atomics.exchange(cells, Cell.job, JobState.idle);
      if (errors.length > 0) throw errors[0];
      if (state === JobState.outOfCpu) stop(jobs[next - 1], `did not return within ${timeoutMs} ms of CPU time`);
      if (state === JobState.blocked)
        stop(jobs[next - 1], `did not return, and was blocked for ${BLOCKED_TIMEOUTS * timeoutMs} ms`);
    }
  };
}

function runUnwatched(job: Job): void {
  job.run();
  job.finish?.();
}

function stop(job: Job, reason: string): void {
  job.timedOut(reason);
  job.finish?.();
}

function startThread(workerData: WatchdogData): Worker {
  const url = new URL(`./watchdog-thread${extname(import.meta.url)}`, import.meta.url);
  const options = { workerData, execArgv: [] };
  if (extname(url.href) === '.js') return new Worker(url, options);
  // From source, as in the tests. On Node 20 a loader does not reach workers by itself.
  const [loader, file] = [import.meta.resolve('tsx/esm/api'), url.href].map((name) => JSON.stringify(name));
  return new Worker(`import(${loader}).then((tsx) => (tsx.register(), import(${file})))`, { ...options, eval: true });
}

/** It knows only the wall clock, so it allows the longer limit. Each job starts an OS thread. */
function createVmWatchdog(): Watchdog {
  const [context, call] = [createContext({}), new Script('job.run()')];
  return (jobs, timeoutMs) => {
    const timeout = BLOCKED_TIMEOUTS * timeoutMs;
    for (const job of jobs) {
      context.job = job;
      try {
        call.runInContext(context, { timeout, displayErrors: false });
      } catch (error) {
        if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
        job.timedOut(`did not return within ${timeout} ms`);
      }
      job.finish?.();
    }
  };
}
