import { UserError } from '../../../base/errors.ts';
import type { HistoryPage, HistoryQuery, LedgerEntry } from '../../../contracts/ledger.ts';
import { storeFileOf } from '../store/environment.ts';
import { runIsolated } from '../store/isolate.ts';
import { scanHere } from '../store/scan.ts';
import { Store } from '../store/store.ts';
import { readHistory } from './history.ts';

/** Reads at least the latest `count` entries, in a child process, as the quick scan can miss damage. */
export function readLatest(dataFolder: string, query: HistoryQuery, count: number): Promise<HistoryPage> {
  return runIsolated(import.meta.url, readLatestHere, [dataFolder, query, count], { file: storeFileOf(dataFolder) });
}

export async function readLatestHere(dataFolder: string, query: HistoryQuery, count: number): Promise<HistoryPage> {
  await scanHere(dataFolder, {});
  const store = await Store.open(dataFolder);
  const entries: LedgerEntry[] = [];
  let page: HistoryPage | undefined;
  do {
    page = readHistory(store, { ...query, before: page?.older });
    if (!page)
      throw new UserError(
        'no character has that name or id, or had it since the ledger began; aushard account list shows them',
      );
    entries.push(...page.entries);
  } while (page.older !== undefined && entries.length < count);
  await store.close();
  return { ...page, entries };
}
