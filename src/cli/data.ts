// The commands that look after a whole store.
import type { Command } from 'commander';
import { recordBackup } from '../roles/realm/audit/copies.ts';
import { backUp } from '../roles/realm/backups/backup.ts';
import { type Restored, restoreBackup } from '../roles/realm/backups/restore.ts';
import { takeCensus } from '../roles/realm/store/census.ts';
import type { Census } from '../roles/realm/store/check.ts';
import { printLines } from './output.ts';
import { shellEntry, warnUnrecorded } from './shell-entry.ts';
import { existing, type StoreOptions, storeCommand } from './stored.ts';

export function addDataCommands(program: Command): void {
  storeCommand(program, 'backup <file>', 'copy the store to one file; works while the shard is running')
    .option('--force', 'write it even if db check would find problems in it')
    .action(backup);
  storeCommand(program, 'restore <file>', 'check a backup and make it the store, keeping the one that it replaces')
    .option('--force', 'restore it even if db check would find problems in it')
    .action(restore);
  const db = program.command('db').description('look into the store; works while the shard is running');
  storeCommand(db, 'check', 'count what the store holds, and list its problems').action(check);
}

async function backup(file: string, options: StoreOptions & { force?: boolean }): Promise<void> {
  const bytes = await backUp(existing(options.data), file, { despiteProblems: options.force });
  await recordBackup(options.data, shellEntry()).catch(warnUnrecorded);
  printLines(options, { file, bytes }, [`wrote ${file}, ${bytes} bytes`]);
}

async function restore(file: string, options: StoreOptions & { force?: boolean }): Promise<void> {
  const restored = await restoreBackup(file, options.data, options.force, shellEntry());
  const lines = [...restored.problems, `restored ${summaryOf(restored)}`, ...describeKept(restored)];
  printLines(options, restored, lines);
}

async function check(options: StoreOptions): Promise<void> {
  const { census } = await takeCensus(existing(options.data));
  const { problems } = census;
  const lines = [...problems, `${summaryOf(census)}; problems: ${problems.length || 'none'}`];
  printLines(options, census, lines);
  if (problems.length > 0) process.exitCode = 1;
}

function describeKept({ kept, replaced }: Restored): string[] {
  const lists = [
    ['bans', kept.bans],
    ['mutes', kept.mutes],
    ['address bans', kept.addressBans],
    ['changes of password', kept.passwords],
    ['demotions', kept.demotions],
    ['deletions of accounts', kept.deletions],
  ] as const;
  const redo = 'any bans, mutes, changes of password and demotions since the backup';
  return [
    ...lists.map(([what, names]) => names.length > 0 && `kept the ${what} made since the backup: ${names.join(', ')}`),
    kept.sessionsEnded > 0 && `ended ${kept.sessionsEnded} of the backup's sessions`,
    kept.tokensRevoked.length > 0 && `revoked the backup's API tokens: ${kept.tokensRevoked.join(', ')}`,
    kept.unread.length > 0 && `could not read all of the replaced store's ${kept.unread.join(', ')}; look over ${redo}`,
    replaced ? `the store that it replaced is in ${replaced}` : `there was no store to replace; repeat ${redo}`,
  ].filter((line) => line !== false);
}

function summaryOf({ accounts, characters, items, gold }: Census): string {
  return `${accounts} accounts, ${characters} characters, ${items} items and ${gold} gold`;
}
