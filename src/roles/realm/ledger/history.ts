import { setImmediate as nextTurn } from 'node:timers/promises';
import { type HistoryPage, type HistoryQuery, type LedgerEntry, NO_CHARACTER } from '../../../contracts/ledger.ts';
import type { Subject } from '../store/ledger.ts';
import type { Store } from '../store/store.ts';
import { findCharacters } from './characters.ts';

/** A few milliseconds' work, so that the tick's thread can do it. */
const PAGES_AT_ONCE = 25;

export const isItemId = (text: string): boolean => /^\d{1,16}-\d{1,16}$/.test(text);

/** The next page, newest first. An empty page may not be the last. Undefined for an unknown character. */
export function readHistory(store: Store, { of, search = '', before }: HistoryQuery): HistoryPage | undefined {
  const [character, ...namesakes] = 'item' in of ? [] : findCharacters(store, of.character);
  const subject = 'item' in of ? of.item : character?.id;
  if (subject === undefined) return undefined;
  const beginsAt = store.ledger.beginsAt();
  if (typeof subject === 'string' && !isItemId(subject)) return { entries: [], beginsAt };
  const isWanted = (entry: LedgerEntry): boolean =>
    entry.cause !== 'renamed' &&
    isAbout(entry, subject) &&
    (`${entry.tid}` === search || entry.name.toLowerCase().includes(search.toLowerCase()));
  const keys = store.ledger.keysAbout(subject, PAGES_AT_ONCE, before);
  return {
    ...(character && { character, namesakes }),
    entries: keys
      .flatMap((key) => store.ledger.read(key).filter(isWanted).reverse())
      .map(({ deleted: _copy, ...entry }) => entry),
    older: keys.length === PAGES_AT_ONCE ? keys.at(-1) : undefined,
    beginsAt,
    gapAt: latestAbout(store, NO_CHARACTER).find(({ cause }) => cause === 'gap')?.at,
  };
}

const isAbout = ({ characterId, item, otherId }: LedgerEntry, subject: Subject): boolean =>
  characterId === subject || item === subject || otherId === subject;

const latestAbout = ({ ledger }: Store, subject: Subject): LedgerEntry[] =>
  ledger.keysAbout(subject, 1).flatMap((key) => ledger.read(key));

/** Visits later pages about any of the subjects, which may grow meanwhile, oldest first. Ticks go on in between. */
export async function readOnwards(
  { ledger }: Store,
  subjects: () => readonly Subject[],
  after: number,
  visit: (entry: LedgerEntry) => void,
): Promise<void> {
  for (let key = after, pages = 1; ; pages++) {
    const last = key;
    key = Math.min(...subjects().flatMap((subject) => ledger.keyAfter(subject, last) ?? []));
    if (key === Number.POSITIVE_INFINITY) return;
    for (const entry of ledger.read(key)) visit(entry);
    if (pages % PAGES_AT_ONCE === 0) await nextTurn();
  }
}
