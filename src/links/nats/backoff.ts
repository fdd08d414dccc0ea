import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../../base/errors.ts';

const FIRST_MS = 25;
/** Well under a lease, so that an owner is back before a spare may take its zone. */
const MAX_MS = 800;

/** The wait after that many failures in a row. The jitter keeps processes from retrying in step. */
export const backoffMs = (failures: number): number =>
  Math.min(MAX_MS, FIRST_MS * 2 ** failures) * (0.75 + Math.random() / 4);

/** Tries `work` until it succeeds. It rejects only with a `UserError`, which trying again cannot cure. */
export async function retry<Result>(
  work: () => Promise<Result>,
  onFailure: (error: Error) => unknown,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof UserError) throw error;
      await onFailure(error as Error);
      await delay(backoffMs(failures));
    }
  }
}

const QUIET_MS = 30_000;

/** Lets a repeating failure be logged when it begins or changes, and after that only now and then. */
export class LogThrottle {
  private last = { text: '', at: 0 };

  shouldLog(text: string): boolean {
    if (text === this.last.text && performance.now() - this.last.at < QUIET_MS) return false;
    this.last = { text, at: performance.now() };
    return true;
  }
}
