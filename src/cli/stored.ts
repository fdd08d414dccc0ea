// What the commands that open a data folder share.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { UserError } from '../messages/errors.ts';
import { storeFolderOf } from '../realm/store/environment.ts';
import { Store } from '../realm/store/store.ts';
import { dataOption, jsonOption } from './options.ts';

export interface StoreOptions {
  readonly data: string;
  readonly json?: boolean;
}

export function storeCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).addOption(dataOption()).addOption(jsonOption());
}

/** A mistyped folder must not quietly become a new, empty store. */
export function existing(dataFolder: string): string {
  if (!existsSync(dataFolder))
    throw new UserError(`there is no data folder ${dataFolder}; give the shard's with --data`);
  return dataFolder;
}

/** For commands whose answer about an empty store would be believed. */
export function inUse(dataFolder: string): string {
  if (!existsSync(storeFolderOf(existing(dataFolder))))
    throw new UserError(`there is no store in ${dataFolder}; give the shard's data folder with --data`);
  return dataFolder;
}

export async function withStore<Result>(
  dataFolder: string,
  work: (store: Store) => Result | Promise<Result>,
): Promise<Result> {
  const store = await Store.open(dataFolder);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}
