// The child process of `runIsolated`: it does one job.
import { constants, setPriority } from 'node:os';
import { UserError } from '../../../base/errors.ts';
import { adviceFor, causeOf, DamageError, explain } from './faults.ts';
import type { Job, JobOutcome } from './isolate.ts';

async function run({ module, name, args, isBackground }: Job): Promise<JobOutcome> {
  const jobs = (await import(module)) as Record<string, (...given: readonly unknown[]) => Promise<unknown>>;
  try {
    if (isBackground) setPriority(constants.priority.PRIORITY_LOW);
  } catch {
    // The job matters more than its priority.
  }
  try {
    return { result: await jobs[name](...args) };
  } catch (error) {
    if (error instanceof DamageError) return { damage: error.detail };
    const cause = causeOf(error);
    // An error that is not a known system error is taken to be caused by damaged data.
    if (!(error instanceof UserError) && (cause.includes('MDB_') || !adviceFor(cause))) return { damage: cause };
    return { refusal: explain('cannot read or copy the store', error).message };
  }
}

// The parent decides when to stop, although a terminal or systemd signals both processes.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
// A plain exit would wait for lmdb's threads, and would close a damaged store.
const end = (): boolean => process.kill(process.pid, 'SIGKILL');
process.on('disconnect', end);
process.once('message', (job: Job) => void run(job).then((outcome) => process.send?.(outcome, end)));
