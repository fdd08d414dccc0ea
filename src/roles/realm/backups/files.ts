// A backup is the store's data file, compacted and gzipped. gzip's checksum finds damage before lmdb can trip over it.
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip, gunzipSync } from 'node:zlib';
import { UserError } from '../../../base/errors.ts';
import type { Settings } from '../../../settings/schema.ts';
import { headOf, isLmdbHead, storeFileOf } from '../store/environment.ts';
import { causeOf, explain } from '../store/faults.ts';

/** A backup in progress is in a folder named `<file>.unfinished-<six random characters>`. */
export const UNFINISHED = '.unfinished-';
/** A backup contains password hashes. */
const OWNER_ONLY = 0o600;
/** Large, so that the tick's thread handles few chunks. */
const CHUNK_BYTES = 1_048_576;

/** Backups made by earlier versions have no store id in their names. */
export const SCHEDULED_NAME = /^aushard-\d{4}-\d\d-\d\dT[\d.-]{12}Z(-[\da-f]{8})?(-rescued)?\.backup$/;

export const backupFolderOf = (dataFolder: string, settings: Settings): string =>
  resolve(dataFolder, settings['backup.folder']);

export interface BackupSteps {
  /** Copies the store into the data folder `scratch`. */
  readonly copy: (scratch: string) => Promise<void>;
  /** Throws to reject the copy. It may modify the copy, or call `keepAs` to save it under another name. */
  readonly check: (scratch: string, keepAs: (file: string) => Promise<void>) => Promise<unknown>;
  readonly signal?: AbortSignal;
}

/** Writes and checks a backup atomically, over nothing but a backup or an empty file. Returns its bytes. */
export async function writeBackup(file: string, { copy, check, signal }: BackupSteps): Promise<number> {
  let scratch: string | undefined;
  try {
    if (existsSync(file) && headOf(file).length > 0 && !isBackup(file))
      throw new UserError(`${file} is there already, and is not a backup; give another name`);
    await mkdir(dirname(file), { recursive: true });
    scratch = await mkdtemp(file + UNFINISHED);
    await copy(scratch);
    const packed = join(scratch, 'packed');
    await pipeline(
      createReadStream(storeFileOf(scratch), { highWaterMark: CHUNK_BYTES }),
      createGzip({ level: 1, chunkSize: CHUNK_BYTES }),
      createWriteStream(packed, { mode: OWNER_ONLY }),
      { signal },
    );
    await flushToDisk(packed);
    await check(scratch, (other) => rename(packed, other));
    await rename(packed, file);
    // Sync the folder, or a power cut could lose this file but keep an older one's removal. This fails on Windows.
    await flushToDisk(dirname(file), 'r').catch(() => {});
    return (await stat(file)).size;
  } catch (error) {
    throw explain(`cannot write the backup ${file}`, error);
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Unpacks a backup as the store of an empty data folder. */
export async function unpackBackup(file: string, dataFolder: string): Promise<void> {
  const target = storeFileOf(dataFolder);
  try {
    if (!isBackup(file)) throw new UserError(`${file} is not a backup; give a file that aushard backup wrote`);
    await mkdir(dirname(target), { mode: 0o700 });
    await pipeline(createReadStream(file), createGunzip(), createWriteStream(target));
    await flushToDisk(target);
  } catch (error) {
    if (causeOf(error).startsWith('Z_')) throw new UserError(`${file} is damaged or cut short; restore another backup`);
    throw explain(`cannot unpack ${file}`, error);
  }
}

export function isBackup(file: string): boolean {
  if (!statSync(file).isFile()) return false;
  const head = headOf(file, 512);
  try {
    return isLmdbHead(gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }));
  } catch {
    return false;
  }
}

async function flushToDisk(file: string, flags = 'r+'): Promise<void> {
  const handle = await open(file, flags);
  await handle.sync().finally(() => handle.close());
}

/** A time that can be part of a file's name on any system, and sorts in order. */
export const stampOf = (unixMs: number): string => new Date(unixMs).toISOString().replaceAll(':', '-');
