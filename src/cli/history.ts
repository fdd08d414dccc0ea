import type { Command } from 'commander';
import { UsageError } from '../base/errors.ts';
import { type HistoryQuery, type LedgerEntry, referenceTo } from '../contracts/ledger.ts';
import { describeBeginning, describeCause, describeCharacter, describeGap } from '../contracts/ledger-text.ts';
import { isItemId } from '../roles/realm/ledger/history.ts';
import { readLatest } from '../roles/realm/ledger/latest.ts';
import { wholeNumber } from './options.ts';
import { printable, printResult } from './output.ts';
import { existing, type StoreOptions, storeCommand } from './stored.ts';

interface HistoryOptions extends StoreOptions {
  readonly id?: number;
  readonly item?: string;
  readonly search?: string;
  readonly limit: number;
}

export function addHistoryCommand(program: Command): void {
  storeCommand(program, 'history [name]', "show what happened to a character's gold and items, or to one item")
    .option('--id <n>', "a character's history by its id, whatever has become of its name", wholeNumber(1, 2 ** 31))
    .option('--item <id>', "one stack's history, by the id that a character's history shows")
    .option('--search <text>', 'only items with that in their name, or with that TID')
    .option('--limit <n>', 'only the latest entries', wholeNumber(1, 1_000_000), 10_000)
    .action(history);
}

async function history(name: string | undefined, options: HistoryOptions): Promise<void> {
  const { limit, search } = options;
  const query = { of: subjectOf(name, options), search };
  const page = await readLatest(existing(options.data), query, limit + 1);
  const { beginsAt, character, entries: found, gapAt, namesakes = [] } = page;
  if (character) console.error(`This is the history of ${describeCharacter(character)}.`);
  for (const other of namesakes)
    console.error(`${describeCharacter(other)} had that name too; see its history with --id ${other.id}.`);
  console.error(describeBeginning(beginsAt));
  if (gapAt) console.error(describeGap(gapAt));
  if (found.length > limit) console.error(`these are the latest ${limit} entries; raise --limit for more`);
  const entries = found.slice(0, limit).reverse();
  printResult(options, entries, entries.map(lineOf).join('\n') || 'the ledger has nothing on that');
}

function subjectOf(name: string | undefined, { id, item }: HistoryOptions): HistoryQuery['of'] {
  if ([name, id, item].filter((given) => given !== undefined).length !== 1)
    throw new UsageError("give either a character's name or --item ID, or a character's --id");
  if (item === undefined) return { character: name ?? referenceTo(id as number) };
  if (!isItemId(item))
    throw new UsageError(`${item} is not an item's id; take one like 2-17 from a character's history`);
  return { item };
}

function lineOf(entry: LedgerEntry): string {
  const { at, change, character, item, left, name, trade } = entry;
  const cause = `${describeCause(entry)}${trade ? ` (${trade})` : ''}`;
  const what = `${`${change > 0 ? '+' : ''}${change}`.padStart(7)} ${item ? `${name} (${item})` : name}`;
  return printable(`${at}  ${character}  ${what.padEnd(44)} ${`${left}`.padStart(7)} left  ${cause}`);
}
