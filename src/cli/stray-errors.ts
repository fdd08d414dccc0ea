import { inspect } from 'node:util';
import type { Logger } from 'pino';
import { TickFailure } from '../deploy/ticker.ts';
import type { Scripts } from '../scripting/scripts.ts';

const QUIET_MS = 1_000;
/** For the shard to be ready, so that the error can be given a file and a line. A role may wait for NATS for ever. */
const MAX_WAIT_MS = 5_000;

/**
 * A script can leave a promise, a callback or a stream behind that fails later. That must not end the shard. Call it as
 * the shard begins to start, since scripts run before it is ready.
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
    // Only a tick that was cut short can have left the world half changed. Nothing of it may be saved.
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
