// The audit log's part in backups and restores. Both run in a child process, as the store may be damaged.
import type { AuditEntry } from '../../../contracts/audit.ts';
import { storeFileOf } from '../store/environment.ts';
import { FORMAT } from '../store/formats.ts';
import { runIsolated } from '../store/isolate.ts';
import { openExisting } from '../store/scan.ts';
import { Store } from '../store/store.ts';
import { appendAudit } from './append.ts';

/** Adds to a restored store the entries that only the replaced one has. Returns false if they could not be read. */
export function carryOverAudit(replacedFolder: string, restoredFolder: string): Promise<boolean> {
  const file = storeFileOf(replacedFolder);
  return runIsolated(import.meta.url, carryOverHere, [replacedFolder, restoredFolder], { file }).catch(() => false);
}

export async function carryOverHere(replacedFolder: string, restoredFolder: string): Promise<boolean> {
  const replaced = openExisting(replacedFolder);
  if (![...replaced.getKeys()].includes('audit')) return true;
  const pages = replaced.openDB<string, number>({ name: 'audit', encoding: 'string' });
  const store = await Store.open(restoredFolder);
  const isSameStore = replaced.openDB({ name: 'meta', encoding: 'json' }).get('id') === store.id;
  await store.transaction(() => {
    let [lastKey = 0] = store.audit.getKeys({ reverse: true, limit: 1 });
    for (const { key, value } of pages.getRange()) {
      // Another store's running time means nothing here, so its pages count as new.
      if (!isSameStore) lastKey = Math.max(lastKey + 1, store.clock.runningMs());
      const newKey = isSameStore ? key : lastKey;
      const restored = store.audit.get(newKey);
      if (restored === value) continue;
      const rows = restored?.split('\n') ?? [];
      store.audit.putSync(newKey, [...rows, ...value.split('\n').filter((row) => !rows.includes(row))].join('\n'));
    }
  });
  await store.close();
  return true;
}

/** Records a backup. A store of an older format is left as it is, because an older shard may be running on it. */
export function recordBackup(dataFolder: string, entry: Omit<AuditEntry, 'at'>): Promise<void> {
  return runIsolated(import.meta.url, recordBackupHere, [dataFolder, entry], { file: storeFileOf(dataFolder) });
}

export async function recordBackupHere(dataFolder: string, entry: Omit<AuditEntry, 'at'>): Promise<void> {
  const root = openExisting(dataFolder);
  const format: unknown = root.openDB({ name: 'meta', encoding: 'json' }).get('format');
  await root.close();
  if (format !== FORMAT) return;
  const store = await Store.open(dataFolder);
  await appendAudit(store, entry).finally(() => store.close());
}
