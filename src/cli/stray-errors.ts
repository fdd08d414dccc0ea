import { inspect } from 'node:util';
import type { Logger } from 'pino';
import { BUNDLE_MARK } from '../behaviour/runtime/evaluate.ts';

const QUIET_MS = 1_000;

/** A script can leave a promise or a callback behind that fails later, outside any tick. That must not end the shard. */
export function containStrayScriptErrors(log: Logger): void {
  let quietUntil = 0;
  const contain = (error: unknown): void => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + QUIET_MS;
    log.error(
      { err: error instanceof Error ? error : { message: inspect(error) } },
      'something failed outside the tick, most likely in a script',
    );
  };
  // Every rejection: that of a file read names no script in its stack, and none of them can have left a tick half done.
  process.on('unhandledRejection', contain);
  process.on('uncaughtException', (error: unknown) => {
    if (!(error instanceof Error) || error.stack?.includes(BUNDLE_MARK)) return contain(error);
    // As Node would: an error of our own may have left the world half changed.
    console.error(error);
    process.exit(1);
  });
}
