import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../messages/errors.ts';
import { type Census, checkStore } from '../store/check.ts';
import { claimDataFolder } from '../store/claim.ts';
import { storeFolderOf } from '../store/environment.ts';
import { Store } from '../store/store.ts';
import { stampOf, unpackBackup } from './files.ts';

export interface Restored extends Census {
  /** A data folder that holds the store as it was, if there was one. */
  readonly replaced: string | null;
}

/** Nothing is touched until the backup has been unpacked and checked. */
export async function restoreBackup(file: string, dataFolder: string, despiteProblems = false): Promise<Restored> {
  const release = await claimDataFolder(dataFolder);
  const scratch = await mkdtemp(join(dataFolder, 'restoring-'));
  try {
    await unpackBackup(file, scratch);
    const store = await Store.open(scratch, { unpackedFrom: file });
    const census = checkStore(store);
    await store.disownZones();
    await store.close();
    if (census.problems.length > 0 && !despiteProblems)
      throw new UserError(`${file} fails its check (${census.problems[0]}); restore another backup, or add --force`);

    const replaced = existsSync(storeFolderOf(dataFolder)) ? join(dataFolder, `replaced-${stampOf(new Date())}`) : null;
    if (replaced) {
      await mkdir(replaced);
      await rename(storeFolderOf(dataFolder), storeFolderOf(replaced));
    }
    await rename(storeFolderOf(scratch), storeFolderOf(dataFolder));
    return { ...census, replaced };
  } finally {
    await rm(scratch, { recursive: true, force: true });
    await release();
  }
}
