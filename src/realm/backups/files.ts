// A backup is the store's data file, compacted and gzipped. gzip's checksum finds damage before lmdb can trip over it.
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, open, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip, gunzipSync } from 'node:zlib';
import { UserError } from '../../messages/errors.ts';
import { dataFileOf, headOf, isLmdbHead, storeFolderOf } from '../store/environment.ts';

/** A backup under way is in a folder named for its file, this, and six random characters. */
export const UNFINISHED = '.unfinished-';
/** It holds password hashes. */
const OWNER_ONLY = 0o600;
/** Large, so that the tick's thread seldom has to pass one on. */
const CHUNK_BYTES = 1_048_576;

/** The file appears whole or not at all. It may replace an earlier backup, and nothing else. Gives its size. */
export async function writeBackup(
  store: { copyTo(dataFolder: string): Promise<void> },
  file: string,
  signal?: AbortSignal,
): Promise<number> {
  let scratch: string | undefined;
  try {
    if (existsSync(file) && headOf(file).length > 0 && !isBackup(file))
      throw new UserError(`${file} is there already, and is not a backup; give another name`);
    await mkdir(dirname(file), { recursive: true });
    scratch = await mkdtemp(file + UNFINISHED);
    await store.copyTo(scratch);
    const packed = `${scratch}/packed`;
    await pipeline(
      createReadStream(dataFileOf(storeFolderOf(scratch)), { highWaterMark: CHUNK_BYTES }),
      createGzip({ level: 1, chunkSize: CHUNK_BYTES }),
      createWriteStream(packed, { mode: OWNER_ONLY }),
      { signal },
    );
    await flushToDisk(packed);
    await rename(packed, file);
    return (await stat(file)).size;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`cannot write the backup ${file} (${causeOf(error)}); check the path and the free space`);
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}

/** Makes the backup the store of an empty data folder. */
export async function unpackBackup(file: string, dataFolder: string): Promise<void> {
  const target = dataFileOf(storeFolderOf(dataFolder));
  try {
    if (!isBackup(file)) throw new UserError(`${file} is not a backup; give a file that aushard backup wrote`);
    await mkdir(dirname(target), { mode: 0o700 });
    await pipeline(createReadStream(file), createGunzip(), createWriteStream(target));
    await flushToDisk(target);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = causeOf(error);
    if (cause.startsWith('Z_')) throw new UserError(`${file} is damaged or cut short; restore another backup`);
    throw new UserError(`cannot unpack ${file} (${cause}); check the path and the free space`);
  }
}

function isBackup(file: string): boolean {
  const head = headOf(file, 512);
  try {
    return isLmdbHead(gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }));
  } catch {
    return false;
  }
}

async function flushToDisk(file: string): Promise<void> {
  const handle = await open(file, 'r+');
  await handle.sync().finally(() => handle.close());
}

function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return typeof code === 'string' ? code : message;
}

/** A time that can be part of a file's name on any system, and sorts in order. */
export const stampOf = (time: Date): string => time.toISOString().replaceAll(':', '-');
