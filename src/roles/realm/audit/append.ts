import type { AuditEntry } from '../../../contracts/audit.ts';
import type { Store } from '../store/store.ts';
import { toRow } from './rows.ts';

/** Entries share pages so that a search can reject a hundred of them with one test. */
const MAX_PAGE_LENGTH = 16_000;
/** A page takes entries for this much running time, so that a quiet shard's entries expire too. */
export const PAGE_OPEN_MS = 86_400_000;

/** Records a staff action, and resolves once it is on disk. Keep passwords and links out of `entry`. */
export function appendAudit(store: Store, entry: Omit<AuditEntry, 'at'> | AuditEntry): Promise<void> {
  return store.transaction(() => {
    const row = toRow({ at: new Date(store.now()).toISOString(), ...entry });
    const [last] = store.audit.getRange({ reverse: true, limit: 1 });
    const runningMs = store.clock.runningMs();
    if (last && last.value.length + row.length < MAX_PAGE_LENGTH && runningMs < last.key + PAGE_OPEN_MS)
      store.audit.putSync(last.key, `${last.value}\n${row}`);
    else store.audit.putSync(Math.max(runningMs, (last?.key ?? 0) + 1), row);
  });
}
