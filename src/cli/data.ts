// The commands that look after a whole store.
import type { Command } from 'commander';
import { writeBackup } from '../realm/backups/files.ts';
import { restoreBackup } from '../realm/backups/restore.ts';
import { type Census, checkStore } from '../realm/store/check.ts';
import { printable, printResult } from './output.ts';
import { inUse, type StoreOptions, storeCommand, withStore } from './stored.ts';

export function addDataCommands(program: Command): void {
  storeCommand(program, 'backup <file>', 'copy the store to one file; works while the shard is running').action(backup);
  storeCommand(program, 'restore <file>', 'check a backup and make it the store, keeping the one that it replaces')
    .option('--force', 'restore it even if db check would find problems in it')
    .action(restore);
  const db = program.command('db').description('look into the store; works while the shard is running');
  storeCommand(db, 'check', 'count what the store holds, and list its problems').action(check);
}

async function backup(file: string, options: StoreOptions): Promise<void> {
  const bytes = await withStore(inUse(options.data), (store) => writeBackup(store, file));
  printResult(options, { file, bytes }, printable(`wrote ${file}, ${bytes} bytes`));
}

async function restore(file: string, options: StoreOptions & { force?: boolean }): Promise<void> {
  const restored = await restoreBackup(file, options.data, options.force);
  const kept = restored.replaced ? [`the store that it replaced is in ${restored.replaced}`] : [];
  const lines = [...restored.problems, `restored ${summaryOf(restored)}`, ...kept];
  printResult(options, restored, lines.map(printable).join('\n'));
}

async function check(options: StoreOptions): Promise<void> {
  const census = await withStore(inUse(options.data), checkStore);
  const { problems } = census;
  const lines = [...problems, `${summaryOf(census)}; problems: ${problems.length || 'none'}`];
  printResult(options, census, lines.map(printable).join('\n'));
  if (problems.length > 0) process.exitCode = 1;
}

function summaryOf({ accounts, characters, items, gold }: Census): string {
  return `${accounts} accounts, ${characters} characters, ${items} items and ${gold} gold`;
}
