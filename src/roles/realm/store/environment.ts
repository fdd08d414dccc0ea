import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { causeOf, DamageError, explain } from './faults.ts';

const MAGIC = Buffer.from(Uint32Array.of(0xbeef_c0de).buffer);
const HEAD_BYTES = 64;
const MAX_DATABASES = 32;

export const storeFolderOf = (dataFolder: string): string => join(dataFolder, 'store');
export const dataFileOf = (folder: string): string => join(folder, 'data.mdb');
export const storeFileOf = (dataFolder: string): string => dataFileOf(storeFolderOf(dataFolder));

/** Whether these first bytes are those of an lmdb file. */
export const isLmdbHead = (bytes: Buffer): boolean => bytes.subarray(0, HEAD_BYTES).includes(MAGIC);

export function headOf(file: string, bytes = HEAD_BYTES): Buffer {
  const [descriptor, head] = [openSync(file, 'r'), Buffer.alloc(bytes)];
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

/** Opens or creates an lmdb environment. Damage can crash the process, so run `scanStore` first on an existing one. */
export function openEnvironment(folder: string): RootDatabase {
  const file = dataFileOf(folder);
  try {
    // Private, because the store contains password hashes.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const head = existsSync(file) ? headOf(file) : undefined;
    if (head?.length && !isLmdbHead(head)) throw new DamageError(file, 'it does not begin as a store does');
    // Check access first: lmdb can crash when it fails to open a file, which would look like damage.
    if (head) closeSync(openSync(file, 'r+'));
    for (const path of [folder, join(folder, 'lock.mdb')]) if (existsSync(path)) accessSync(path, constants.W_OK);
    const root = open({
      path: folder,
      noSubdir: false,
      maxDbs: MAX_DATABASES,
      // With this on, a write would resolve before it is on disk.
      overlappingSync: false,
      // All writes are batched explicitly. A failure in lmdb's automatic batch could not be caught.
      eventTurnBatching: false,
    });
    tryReading(root);
    return root;
  } catch (error) {
    if (causeOf(error).startsWith('MDB_')) throw new DamageError(file, causeOf(error));
    throw explain(`cannot open ${folder}`, error);
  }
}

/** Detects a reader lock conflict, on which lmdb retries for ten seconds and then throws a `TypeError` without the cause. */
function tryReading(root: RootDatabase): void {
  try {
    root.useReadTransaction().done();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    try {
      root.resetReadTxn();
    } catch {
      // This throws too, but calling it now stops lmdb from throwing later in a timer.
    }
    throw new Error('EAGAIN');
  }
}

/** Identifies a file by device and inode, to detect its replacement. Undefined if the file is missing. */
export function fileIdOf(file: string): string | undefined {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Writes a compacted snapshot of the environment as the store of `dataFolder`. */
export async function copyEnvironment(root: RootDatabase, dataFolder: string): Promise<void> {
  mkdirSync(storeFolderOf(dataFolder));
  await root.backup(storeFolderOf(dataFolder), true);
}
