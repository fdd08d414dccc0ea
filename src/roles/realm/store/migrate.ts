import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Database, RootDatabase } from 'lmdb';
import { stampOf, writeBackup } from '../backups/files.ts';
import { copyEnvironment } from './environment.ts';
import { FORMAT, readFormat } from './formats.ts';
import { scanStore } from './scan.ts';

/** An older store is backed up before anything in it changes, unless it has just come from the backup `unpackedFrom`. */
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
    // Another process may have come first.
    if (meta.get('format') === FORMAT) return;
    meta.putSync('id', randomBytes(4).toString('hex'));
    meta.putSync('clock', { runningMs });
    meta.putSync('format', FORMAT);
  });
}

/**
 * Older ledger keys are Unix times, so running time goes on from the newest. A key from the future would make all the
 * others old at once, and is passed over.
 */
function firstRunningMs(pages: Database<Buffer, number>): number {
  const [newest] = pages.getKeys({ start: Date.now(), reverse: true, limit: 1 });
  const [oldest] = pages.getKeys({ limit: 1 });
  return newest ?? oldest ?? 0;
}
