import { createContext, Script } from 'node:vm';

/** Runs `work`, and gives false if it had to be stopped. Stopping skips every `catch` and `finally` inside it. */
export type Watchdog = (work: () => void) => boolean;

const CALL = new Script('work()');

/** Only `node:vm` can end a loop on this thread. Each use costs a tenth of a millisecond, so one covers many scripts. */
export function createWatchdog(timeoutMs: number): Watchdog {
  const context = createContext({});
  return (work) => {
    context.work = work;
    try {
      CALL.runInContext(context, { timeout: timeoutMs, displayErrors: false });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
      throw error;
    }
  };
}
