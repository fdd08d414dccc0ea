import { inspect } from 'node:util';
import type { Logger } from 'pino';
import { TickFailure } from '../deploy/ticker.ts';
import type { Scripts } from '../scripting/scripts.ts';

const QUIET_MS = 1_000;
/** How long to wait for the scripts, which map an error to a file and line. Startup may wait for NATS indefinitely. */
const MAX_WAIT_MS = 5_000;

/**
 * Logs uncaught errors instead of exiting, because a script can leave a promise, callback or stream that fails later.
 * Call it as startup begins, since scripts run before the shard is ready.
 */
export function containStrayErrors(log: Logger, findScripts: () => Promise<Scripts | undefined>): void {
  let quietUntil = 0;
  const report = (error: unknown, scripts?: Scripts): void => {
    const { file, line, column } = scripts?.noteStrayError(error) ?? {};
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + QUIET_MS;
    const err = error instanceof Error ? error : new Error(inspect(error));
    log.error(
      { ...(file && { file, line, column }), err },
      'something failed outside the tick, most likely in a script',
    );
  };
  const contain = (error: unknown): void => {
    // An interrupted tick may have left the world half updated, so exit without saving.
    if (error instanceof TickFailure) {
      console.error(error.cause);
      process.exit(1);
    }
    const timeout = setTimeout(report, MAX_WAIT_MS, error).unref();
    void findScripts()
      .catch(() => undefined)
      .then((scripts) => {
        clearTimeout(timeout);
        report(error, scripts);
      });
  };
  process.on('unhandledRejection', contain).on('uncaughtException', contain);
}
