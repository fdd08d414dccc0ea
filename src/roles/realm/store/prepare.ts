// An unmounted data disk looks like a first start. This module tells them apart before anything is written.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { UserError } from '../../../base/errors.ts';
import type { Settings } from '../../../settings/schema.ts';
import { backupFolderOf, isBackup, SCHEDULED_NAME } from '../backups/files.ts';
import { storeFileOf, storeFolderOf } from './environment.ts';
import { causeOf, explain } from './faults.ts';
import { scanStore } from './scan.ts';
import { Store } from './store.ts';

export interface PrepareOptions {
  readonly data: string;
  readonly newStore?: boolean;
}

/** Scans or creates the store. Where an earlier store left traces, only `newStore` starts an empty one. */
export async function prepareStore({ data, newStore }: PrepareOptions, settings: Settings): Promise<void> {
  const backupFolder = backupFolderOf(data, settings);
  if (!existsSync(newStore ? storeFileOf(data) : storeFolderOf(data))) {
    const trace = newStore ? undefined : await findTrace(data, backupFolder);
    if (trace) throw refusal(`there is no store in ${data}`, trace);
    await create(data);
  } else await scanStore(data);

  const store = await Store.open(data);
  try {
    // Check an unused store too: a command without the shard's settings may have created it without seeing the backups.
    if (store.last('epoch') > 0 || store.getMeta('isIntended')) return;
    if (newStore) return await store.putMeta('isIntended', true);
    const name = (await namesIn(backupFolder)).findLast((found) => SCHEDULED_NAME.test(found));
    if (name) throw refusal(`no shard has run on the store in ${data}`, join(backupFolder, name));
  } finally {
    await store.close();
  }
}

const refusal = (fact: string, trace: string): UserError =>
  new UserError(
    `${fact}, but ${trace} is from an earlier one; mount the data disk, bring back a backup with aushard restore, or add --new-store to begin an empty shard`,
  );

/** Returns the path of a trace of an earlier store: a backup, or a store that a restore moved aside. */
async function findTrace(dataFolder: string, backupFolder: string): Promise<string | undefined> {
  for (const folder of [backupFolder, resolve(dataFolder)]) {
    for (const name of (await namesIn(folder)).reverse()) {
      const path = join(folder, name);
      const isReplaced = name.startsWith('replaced-') && existsSync(storeFolderOf(path));
      if (isReplaced || SCHEDULED_NAME.test(name) || isReadableBackup(path)) return path;
    }
  }
  return undefined;
}

function isReadableBackup(path: string): boolean {
  try {
    return isBackup(path);
  } catch {
    return false;
  }
}

async function namesIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(causeOf(error))) return [];
    throw explain(`cannot look for an earlier store's backups in ${folder}`, error);
  }
}

/** Creates the store atomically, since a partial one would look damaged. */
async function create(dataFolder: string): Promise<void> {
  // An empty folder may be a mount point or a link, and `Store.open` fills it.
  if (existsSync(storeFolderOf(dataFolder))) return;
  let scratch: string | undefined;
  try {
    await mkdir(dataFolder, { recursive: true, mode: 0o700 });
    scratch = await mkdtemp(join(dataFolder, 'creating-'));
    await (await Store.open(scratch)).close();
    await rename(storeFolderOf(scratch), storeFolderOf(dataFolder));
  } catch (error) {
    // Another command may have created it meanwhile.
    if (!existsSync(storeFileOf(dataFolder))) throw explain(`cannot create a store in ${dataFolder}`, error);
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}
