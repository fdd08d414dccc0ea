import { join } from 'node:path';
import type { Database, RootDatabase } from 'lmdb';
import { UserError } from '../../messages/errors.ts';
import { stampOf, writeBackup } from '../backups/files.ts';
import { copyEnvironment } from './environment.ts';

/**
 * docs/architecture.md describes this format. Any change to it needs a new number, and a step in `bringUpToDate`.
 * Format 2 adds the databases of guilds, contacts and zones, which start empty.
 */
export const FORMAT = 2;

/** An older store is backed up before anything in it changes, unless it has just come from the backup `unpackedFrom`. */
export async function bringUpToDate(
  root: RootDatabase,
  meta: Database<unknown, string>,
  { dataFolder, unpackedFrom }: { dataFolder: string; unpackedFrom?: string },
): Promise<void> {
  const format = meta.get('format') as number | undefined;
  if (format === FORMAT) return;
  if (format !== undefined && format !== 1) {
    throw new UserError(
      `the store in ${unpackedFrom ?? dataFolder} has format ${format}, and this version reads up to ${FORMAT}; upgrade aushard`,
    );
  }
  if (format !== undefined && unpackedFrom === undefined) {
    const file = join(dataFolder, `format-${format}-${stampOf(new Date())}.backup`);
    await writeBackup({ copyTo: (folder) => copyEnvironment(root, folder) }, file);
  }
  meta.putSync('format', FORMAT);
}
