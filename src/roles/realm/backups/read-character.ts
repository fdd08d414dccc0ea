import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../../base/errors.ts';
import type { StoredCharacter } from '../../../contracts/ledger.ts';
import { findAccount } from '../accounts.ts';
import { Mutex } from '../mutex.ts';
import { loadState } from '../roster.ts';
import { DamageError } from '../store/faults.ts';
import { runIsolated } from '../store/isolate.ts';
import { SHAPES } from '../store/records.ts';
import { scanHere } from '../store/scan.ts';
import { Store } from '../store/store.ts';
import { unpackBackup } from './files.ts';

export interface BackedUpCharacter extends StoredCharacter {
  /** With the name, it tells the account from a later one of that name, or another shard's. */
  readonly accountCreatedAt: string | undefined;
  /** The backup's last page of the ledger. */
  readonly lastKey: number;
}

/** One backup at a time is unpacked in a data folder. */
const mutex = new Mutex();

/** Unpacks and reads the backup in a child process. Undefined if it has no such character. */
export function readCharacter(file: string, id: number, dataFolder: string): Promise<BackedUpCharacter | undefined> {
  // Always the same folder, so that what a crash leaves is removed the next time.
  const scratch = join(dataFolder, 'unpacked');
  const clear = (): Promise<void> => rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  return mutex.take(scratch, async () => {
    try {
      await clear();
      await mkdir(scratch, { mode: 0o700 });
      return await runIsolated(import.meta.url, readCharacterHere, [file, id, scratch], { file });
    } catch (error) {
      throw error instanceof DamageError ? new DamageError(file, error.detail, 'use another backup') : error;
    } finally {
      await clear();
    }
  });
}

export async function readCharacterHere(
  file: string,
  id: number,
  scratch: string,
): Promise<BackedUpCharacter | undefined> {
  await unpackBackup(file, scratch);
  await scanHere(scratch, { unpackedFrom: file });
  const store = await Store.open(scratch, { unpackedFrom: file });
  const profile = store.profiles.get(id);
  if (!profile) return undefined;
  const state = loadState(store, id);
  if (!SHAPES.state.safeParse(state).success)
    throw new UserError(`${profile.name} is damaged in ${file}; use another backup`);
  return {
    profile,
    state,
    accountCreatedAt: findAccount(store, profile.account)?.createdAt,
    lastKey: store.ledger.lastKey,
  };
}
