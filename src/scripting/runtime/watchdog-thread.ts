// The watchdog's thread. It terminates the main thread's job once that has used up its time.
import { Session } from 'node:inspector/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { SAMPLE_MS, ThreadTimer } from './thread-timer.ts';
import { BLOCKED_TIMEOUTS, Cell, JobState, type WatchdogData } from './watchdog-state.ts';

const { cells, statFile } = workerData as WatchdogData;

/** Returns when the job has ended, has used up its time, or is at a breakpoint. Its time then starts afresh. */
async function watch(job: number): Promise<void> {
  const timer = new ThreadTimer(statFile);
  const timeoutMs = Atomics.load(cells, Cell.timeoutMs);
  // Without a look at half time, a job that resumed just before its limit would be charged for the whole pause.
  let mustLook = Atomics.load(cells, Cell.isDebuggable) === 1;
  while (Atomics.load(cells, Cell.job) === job) {
    timer.sample();
    if (timer.cpuMs >= timeoutMs) return terminate(job, JobState.outOfCpu);
    if (timer.blockedMs >= BLOCKED_TIMEOUTS * timeoutMs) return terminate(job, JobState.blocked);
    if (mustLook && 2 * Math.max(timer.cpuMs, timer.blockedMs / BLOCKED_TIMEOUTS) >= timeoutMs) {
      mustLook = false;
      if (await withSession(isAtBreakpoint)) return;
    }
    await delay(SAMPLE_MS);
  }
}

function terminate(job: number, state: number): Promise<void> {
  return withSession(async (session) => {
    if (!(await isAtBreakpoint(session)) && Atomics.compareExchange(cells, Cell.job, job, state) === job)
      await session.post('Runtime.terminateExecution');
  });
}

async function withSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
  // Connected only for now, because an open session holds up the process's exit.
  const session = new Session();
  session.connectToMainThread();
  // An unanswered request does not keep a thread alive.
  const keepAlive = setInterval(() => {}, 60_000);
  const result = await work(session);
  clearInterval(keepAlive);
  session.disconnect();
  return result;
}

/** V8 reports a pause that is under way before it answers `Debugger.enable`. */
async function isAtBreakpoint(session: Session): Promise<boolean> {
  let isPaused = false;
  session.once('Debugger.paused', () => (isPaused = true));
  const wasPaused = await session.post('Debugger.enable').then(() => isPaused);
  await session.post('Debugger.disable');
  return wasPaused;
}

for (;;) {
  const job = Atomics.load(cells, Cell.job);
  if (job > 0) await watch(job);
  else await delay(SAMPLE_MS);
}
