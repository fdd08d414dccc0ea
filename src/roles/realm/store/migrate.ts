import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Database, RootDatabase } from 'lmdb';
import { stampOf, writeBackup } from '../backups/files.ts';
import { copyEnvironment } from './environment.ts';
import { FORMAT, readFormat } from './formats.ts';
import { scanStore } from './scan.ts';

/** Migrates a store to the current format, after a backup unless it was just `unpackedFrom` one. */
export async function bringUpToDate(
  root: RootDatabase,
  meta: Database<unknown, string>,
  { dataFolder, unpackedFrom }: { dataFolder: string; unpackedFrom?: string },
): Promise<void> {
  const format = readFormat(meta, unpackedFrom ?? dataFolder);
  if (format === FORMAT) return;
  if (format !== undefined && unpackedFrom === undefined) {
    await writeBackup(join(dataFolder, `format-${format}-${stampOf(Date.now())}.backup`), {
      copy: (folder) => copyEnvironment(root, folder),
      check: (folder) => scanStore(folder, { onFault: 'count' }),
    });
  }
  const runningMs = format === undefined ? 0 : firstRunningMs(root.openDB({ name: 'ledger', encoding: 'binary' }));
  root.transactionSync(() => {
    // Another process may have migrated it meanwhile.
    if (meta.get('format') === FORMAT) return;
    meta.putSync('id', randomBytes(4).toString('hex'));
    meta.putSync('clock', { runningMs });
    meta.putSync('format', FORMAT);
  });
}

/**
 * Older formats keyed the ledger by Unix time, so running time continues from the newest key. Keys in the future are
 * skipped, because they would make all other pages expire at once.
 */
function firstRunningMs(pages: Database<Buffer, number>): number {
  const [newest] = pages.getKeys({ start: Date.now(), reverse: true, limit: 1 });
  const [oldest] = pages.getKeys({ limit: 1 });
  return newest ?? oldest ?? 0;
}
