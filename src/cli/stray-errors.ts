import { inspect } from 'node:util';
import type { Logger } from 'pino';
import type { Scripts } from '../behaviour/scripts.ts';
import { TickFailure } from '../shard/ticker.ts';

const QUIET_MS = 1_000;

/** A script can leave a promise, a callback or a stream behind that fails later. That must not end the shard. */
export function containStrayErrors(log: Logger, scripts: () => Scripts | undefined): void {
  let quietUntil = 0;
  const contain = (error: unknown): void => {
    // Only a tick that was cut short can have left the world half changed. Nothing of it may be saved.
    if (error instanceof TickFailure) {
      console.error(error.cause);
      process.exit(1);
    }
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + QUIET_MS;
    const err = error instanceof Error ? error : new Error(inspect(error));
    log.error(
      { ...scripts()?.locate(`${err.stack}`), err },
      'something failed outside the tick, most likely in a script',
    );
  };
  process.on('unhandledRejection', contain).on('uncaughtException', contain);
}
