import { UserError } from '../../base/errors.ts';
import type { Reloader } from '../../roles/realm/gm/reload.ts';
import { describeReload } from './describe.ts';
import type { LiveTables, Reload } from './live-tables.ts';

/** The zones that a reload concerns. Each of them has checked it before any takes it on. */
export interface ReloadedZones {
  /** Rejects with a `UserError` if one cannot take it on. It is given the realm's own reload while that is being read. */
  prepare(own: Promise<Reload>): Promise<void>;
  commit(): Promise<void>;
}

export function createReloader(tables: LiveTables, zones: ReloadedZones): Reloader {
  let isUnderWay = false;
  return async (isOnlyCheck) => {
    if (isUnderWay) throw new UserError('a reload is under way; wait for its answer');
    isUnderWay = true;
    try {
      const own = tables.prepare();
      // Both to the end, so that the next reload finds no process still reading.
      const outcomes = await Promise.allSettled([own, zones.prepare(own)]);
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
      const reload = await own;
      const lines = describeReload(reload, tables.settings);
      const hasChanges = reload.patch.length + Object.keys(reload.settings).length > 0;
      if (!isOnlyCheck) {
        await zones.commit();
        tables.commit(reload);
      }
      return { lines, hasChanges };
    } finally {
      isUnderWay = false;
    }
  };
}
