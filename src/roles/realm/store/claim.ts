import { join } from 'node:path';
import type { RootDatabase, Transaction } from 'lmdb';
import { UserError } from '../../../base/errors.ts';
import { openEnvironment } from './environment.ts';
import { DamageError, explain } from './faults.ts';

/**
 * Locks a data folder against other shards and restores. Returns the function that releases the lock. The lock is a
 * reader slot in an empty lmdb environment. lmdb backs those with OS file locks on every platform, so the lock ends
 * with its process, and a reused process id cannot be mistaken for the holder.
 */
export async function claimDataFolder(dataFolder: string): Promise<() => Promise<void>> {
  const [root, reader] = takeSlot(join(dataFolder, 'claim'));
  const release = async (): Promise<void> => {
    reader.done();
    await root.close();
  };
  // Check for other holders only after taking a slot, so that two processes starting together cannot both win.
  root.readerCheck();
  const holders = [...root.readerList().matchAll(/^ *(\d+) \S+ \d+$/gm)].map(([, pid]) => Number(pid));
  if (holders.length <= 1) return release;
  await release();
  const other = holders.find((pid) => pid !== process.pid) ?? process.pid;
  throw new UserError(
    `the data folder ${dataFolder} is in use by process ${other}; stop that shard, or give --data another`,
  );
}

function takeSlot(folder: string): [RootDatabase, Transaction] {
  try {
    const root = openEnvironment(folder);
    return [root, root.useReadTransaction()];
  } catch (error) {
    if (error instanceof DamageError)
      throw new DamageError(folder, error.detail, 'remove that folder, which holds no data');
    throw explain(`cannot open ${folder}`, error);
  }
}
