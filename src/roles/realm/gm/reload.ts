import { UserError } from '../../../base/errors.ts';
import { type Handlers, refuse } from './call.ts';

/** Reads the tables and settings again and, unless it is only to check them, swaps them in. A `UserError` changes nothing. */
export type Reloader = (
  isOnlyCheck: boolean,
) => Promise<{ readonly lines: readonly string[]; readonly hasChanges: boolean }>;

export const RELOAD_HANDLERS: Pick<Handlers, 'reload'> = {
  async reload(call, { check }) {
    const reloader = call.reloader ?? refuse('This shard has no folders to read.');
    const { hasChanges, lines } = await reloader(check !== undefined).catch((error: unknown) => {
      throw error instanceof UserError ? new UserError(`Nothing has changed: ${error.message}`) : error;
    });
    await call.rates.apply();
    const heading = check ? 'A reload would change this:' : 'Reloaded.';
    return [hasChanges ? heading : 'There is nothing to reload.', ...lines];
  },
};
