import { readHistory } from '../../src/roles/realm/ledger/history.ts';

/** Oldest first. `of` is a character's name, or `{ item }`. */
export function historyOf({ store }, of, search?: string) {
  const entries = [];
  let before;
  do {
    const page = readHistory(store, { of: typeof of === 'string' ? { character: of } : of, search, before });
    if (!page) return undefined;
    entries.push(...page.entries);
    before = page.older;
  } while (before);
  return entries.reverse();
}
