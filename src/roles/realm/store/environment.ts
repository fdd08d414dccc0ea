import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { causeOf, DamageError, explain } from './faults.ts';

const MAGIC = Buffer.from(Uint32Array.of(0xbeef_c0de).buffer);
const HEAD_BYTES = 64;
const MOST_DATABASES = 32;

export const storeFolderOf = (dataFolder: string): string => join(dataFolder, 'store');
export const dataFileOf = (folder: string): string => join(folder, 'data.mdb');
export const storeFileOf = (dataFolder: string): string => dataFileOf(storeFolderOf(dataFolder));

/** Whether a file that begins like this is lmdb's. */
export const isLmdbHead = (bytes: Buffer): boolean => bytes.subarray(0, HEAD_BYTES).includes(MAGIC);

export function headOf(file: string, bytes = HEAD_BYTES): Buffer {
  const [descriptor, head] = [openSync(file, 'r'), Buffer.alloc(bytes)];
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

/** Creates it if there is none. Damage can end the process, so `scanStore` comes first for one that is not new. */
export function openEnvironment(folder: string): RootDatabase {
  const file = dataFileOf(folder);
  try {
    // It holds password hashes.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const head = existsSync(file) ? headOf(file) : undefined;
    if (head?.length && !isLmdbHead(head)) throw new DamageError(file, 'it does not begin as a store does');
    // lmdb can crash as it fails to open a file, which would look like damage.
    if (head) closeSync(openSync(file, 'r+'));
    for (const path of [folder, join(folder, 'lock.mdb')]) if (existsSync(path)) accessSync(path, constants.W_OK);
    const root = open({
      path: folder,
      noSubdir: false,
      maxDbs: MOST_DATABASES,
      // With it, a write would resolve before it is on disk.
      overlappingSync: false,
      // Every write is in a batch of ours. lmdb's own would fail with no one to catch it.
      eventTurnBatching: false,
    });
    tryReading(root);
    return root;
  } catch (error) {
    if (causeOf(error).startsWith('MDB_')) throw new DamageError(file, causeOf(error));
    throw explain(`cannot open ${folder}`, error);
  }
}

/** When its reader's lock is taken, lmdb retries for ten seconds, drops the cause, and trips over a null. */
function tryReading(root: RootDatabase): void {
  try {
    root.useReadTransaction().done();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    try {
      root.resetReadTxn();
    } catch {
      // It trips here as well, which keeps it from doing so in a timer.
    }
    throw new Error('EAGAIN');
  }
}

/** Tells a file from any other that takes its path. Undefined if there is none. */
export function fileIdOf(file: string): string | undefined {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Writes it as of one moment, without its free pages, as the store of that data folder. */
export async function copyEnvironment(root: RootDatabase, dataFolder: string): Promise<void> {
  mkdirSync(storeFolderOf(dataFolder));
  await root.backup(storeFolderOf(dataFolder), true);
}
