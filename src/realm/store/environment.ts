import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { UserError } from '../../messages/errors.ts';

const MAGIC = Buffer.from(Uint32Array.of(0xbeef_c0de).buffer);
const HEAD_BYTES = 64;
const MOST_DATABASES = 32;

export const storeFolderOf = (dataFolder: string): string => join(dataFolder, 'store');
export const dataFileOf = (folder: string): string => join(folder, 'data.mdb');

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

/** Creates it if there is none. */
export function openEnvironment(folder: string): RootDatabase {
  const file = dataFileOf(folder);
  try {
    // It holds password hashes.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // With either kind of damage, lmdb would take the process down.
    const damaged = new UserError(`${file} is damaged; bring back a backup with aushard restore`);
    const head = existsSync(file) ? headOf(file) : undefined;
    if (head?.length && !isLmdbHead(head)) throw damaged;
    const root = open({
      path: folder,
      noSubdir: false,
      maxDbs: MOST_DATABASES,
      // With it, a write would resolve before it is on disk.
      overlappingSync: false,
      // Every write is in a batch of ours. lmdb's own would fail with no one to catch it.
      eventTurnBatching: false,
    });
    const { lastPageNumber, pageSize } = root.getStats() as Record<string, number>;
    if (statSync(file).size <= lastPageNumber * pageSize && crashesReader(folder)) throw damaged;
    return root;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `cannot open ${folder} (${(error as Error).message}); give --data a folder that you can write to`,
    );
  }
}

/** A sound file can end before its last page, if that is a free one. Only reading all of it tells the two apart. */
function crashesReader(folder: string): boolean {
  const program = `const root = require(process.argv[1]).open({ path: process.argv[2], noSubdir: false, readOnly: true, maxDbs: ${MOST_DATABASES} });
    for (const name of [...root.getKeys()]) root.openDB({ name, encoding: 'binary' }).getRange().forEach(() => {});`;
  const lmdb = createRequire(import.meta.url).resolve('lmdb');
  return spawnSync(process.execPath, ['--eval', program, lmdb, resolve(folder)], { stdio: 'ignore' }).signal !== null;
}

/** Writes it as of one moment, without its free pages, as the store of that data folder. */
export async function copyEnvironment(root: RootDatabase, dataFolder: string): Promise<void> {
  mkdirSync(storeFolderOf(dataFolder));
  await root.backup(storeFolderOf(dataFolder), true);
}
