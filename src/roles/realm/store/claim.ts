import { join } from 'node:path';
import type { RootDatabase, Transaction } from 'lmdb';
import { UserError } from '../../../base/errors.ts';
import { openEnvironment } from './environment.ts';
import { DamageError, explain } from './faults.ts';

/**
 * Keeps a data folder from any other shard or restore, and gives the function that lets it go.
 *
 * The claim is a reader's slot in an empty lmdb environment. lmdb backs those with the system's file locks on every
 * platform, so a claim ends with its process, however that ends, and a process id that is used again fools nobody.
 */
export async function claimDataFolder(dataFolder: string): Promise<() => Promise<void>> {
  const [root, reader] = takeSlot(join(dataFolder, 'claim'));
  const release = async (): Promise<void> => {
    reader.done();
    await root.close();
  };
  // Looking only after taking ours, two that start together cannot both win.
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
