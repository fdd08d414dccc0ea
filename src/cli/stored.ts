// Helpers for the commands that open a data folder.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { UserError } from '../base/errors.ts';
import { appendAudit } from '../roles/realm/audit/append.ts';
import { blameStore } from '../roles/realm/store/census.ts';
import { storeFolderOf } from '../roles/realm/store/environment.ts';
import { scanStore } from '../roles/realm/store/scan.ts';
import { Store } from '../roles/realm/store/store.ts';
import { dataOption, jsonOption } from './options.ts';
import { shellEntry, warnUnrecorded } from './shell-entry.ts';

type Work<Result> = (store: Store) => Result | Promise<Result>;

export interface StoreOptions {
  readonly data: string;
  readonly json?: boolean;
}

export function storeCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).addOption(dataOption()).addOption(jsonOption());
}

/** Returns `dataFolder`, or throws if it has no store, so that a typo cannot create an empty one. */
export function existing(dataFolder: string): string {
  if (!existsSync(dataFolder))
    throw new UserError(`there is no data folder ${dataFolder}; give the shard's with --data`);
  if (!existsSync(storeFolderOf(dataFolder)))
    throw new UserError(`there is no store in ${dataFolder}; give the shard's data folder with --data`);
  return dataFolder;
}

/** Runs `work` on an existing store, after scanning it for damage, and records the command in the audit log. */
export const withStore = <Result>(options: StoreOptions, work: Work<Result>): Promise<Result> =>
  readStore(options, audited(work));

/** As `withStore`, for a command that is no staff action. */
export async function readStore<Result>({ data }: StoreOptions, work: Work<Result>): Promise<Result> {
  await scanStore(existing(data));
  return withPreparedStore(data, work);
}

/** `work` throws a `UserError` to refuse. */
export function audited<Result>(work: Work<Result>): Work<Result> {
  return async (store) => {
    try {
      const result = await work(store);
      await appendAudit(store, shellEntry()).catch(warnUnrecorded);
      return result;
    } catch (error) {
      // Any other error may mean damage, and a damaged store is left as it is.
      if (error instanceof UserError && !store.failure)
        await appendAudit(store, shellEntry('refused', error.message)).catch(warnUnrecorded);
      throw error;
    }
  };
}

/** As `readStore`, for a store that `prepareStore` has just scanned. */
export async function withPreparedStore<Result>(dataFolder: string, work: Work<Result>): Promise<Result> {
  const store = await Store.open(dataFolder);
  try {
    return await work(store);
  } catch (error) {
    throw await blameStore(dataFolder, error);
  } finally {
    await store.close();
  }
}
