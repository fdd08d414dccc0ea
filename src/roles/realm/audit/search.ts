import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AuditEntry, AuditPage, AuditQuery } from '../../../contracts/audit.ts';
import { storeFileOf } from '../store/environment.ts';
import { runIsolated } from '../store/isolate.ts';
import { scanHere } from '../store/scan.ts';
import { Store } from '../store/store.ts';
import { fromRow } from './rows.ts';

/** About a millisecond's work. The tick may share the thread. */
const PAGES_AT_ONCE = 16;

const patternOf = (text: string): RegExp => new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');

/** Finds at least the latest `count` entries that match, if there are so many. */
export async function searchAudit(store: Store, query: AuditQuery, count: number): Promise<AuditPage> {
  const select = selectorOf(query);
  const entries: AuditEntry[] = [];
  for (let before = query.before ?? Number.MAX_SAFE_INTEGER; ; await nextTurn()) {
    const pages = [...store.audit.getRange({ start: before - 1, reverse: true, limit: PAGES_AT_ONCE })];
    for (const { key, value } of pages) {
      if (entries.length >= count) return { entries, next: before };
      entries.push(...select(value));
      before = key;
    }
    if (pages.length < PAGES_AT_ONCE) return { entries };
  }
}

/** Returns a function that gives a page's matches, newest first. Only rows that contain every term are parsed. */
function selectorOf({ outcome, search, since = '', source, until, who }: AuditQuery): (page: string) => AuditEntry[] {
  const terms = [search, ...[who, source, outcome].map((field) => field && `\t${field}\t`)];
  const patterns = terms.flatMap((term) => (term ? [patternOf(term)] : []));
  const hasTerms = (text: string): boolean => patterns.every((pattern) => pattern.test(text));
  // A row begins with its ISO time.
  const isInTime = (row: string): boolean => row >= since && (until === undefined || row < until);
  const fits = (entry: AuditEntry): boolean =>
    (!who || entry.who.toLowerCase() === who.toLowerCase()) &&
    (!source || entry.source === source) &&
    (!outcome || entry.outcome === outcome);
  return (page) => {
    const rows = hasTerms(page) ? page.split('\n').filter((row) => isInTime(row) && hasTerms(row)) : [];
    return rows.map(fromRow).filter(fits).reverse();
  };
}

/** As `searchAudit`, in a child process, which a damaged store may crash. */
export function searchAuditIn(dataFolder: string, query: AuditQuery, count: number): Promise<AuditPage> {
  return runIsolated(import.meta.url, searchHere, [dataFolder, query, count], { file: storeFileOf(dataFolder) });
}

export async function searchHere(dataFolder: string, query: AuditQuery, count: number): Promise<AuditPage> {
  await scanHere(dataFolder, { isMetaOnly: true });
  const store = await Store.open(dataFolder);
  return searchAudit(store, query, count).finally(() => store.close());
}
