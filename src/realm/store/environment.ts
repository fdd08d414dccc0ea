import { closeSync, existsSync, mkdirSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { UserError } from '../../messages/errors.ts';

const MAGIC = Buffer.from(Uint32Array.of(0xbeef_c0de).buffer);
const HEAD_BYTES = 64;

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
    // lmdb would take the process down with it.
    const head = existsSync(file) ? headOf(file) : undefined;
    if (head?.length && !isLmdbHead(head))
      throw new UserError(`${file} is damaged; bring back a backup with aushard restore`);
    // With overlappingSync, a write would resolve before it is on disk.
    return open({ path: folder, noSubdir: false, overlappingSync: false, maxDbs: 32 });
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `cannot open ${folder} (${(error as Error).message}); give --data a folder that you can write to`,
    );
  }
}
