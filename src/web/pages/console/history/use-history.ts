import { useEffect, useState } from 'preact/hooks';
import { type HistoryPage, type LedgerEntry, referenceTo } from '../../../../contracts/ledger.ts';
import { fetchHistory } from '../api.ts';
import { isStackId, type Lookup } from './lookup.ts';

const SCREENFUL = 50;
const MAX_SHOWN = 500;
/** Each request costs the tick thread a few milliseconds, and a search may match nothing in months of play. */
const MAX_REQUESTS_AT_A_PRESS = 20;

export interface Reading {
  readonly state: 'reading' | 'paused' | 'ended' | 'unknown' | 'failed';
  /** Newest first. */
  readonly shown: readonly LedgerEntry[];
  /** How many newer entries were dropped to stay within `MAX_SHOWN`. */
  readonly passed: number;
  /** Fetched, and kept for the next screenful. */
  readonly ahead: readonly LedgerEntry[];
  /** The first page, for what it says of the character and the ledger. Absent until the shard has answered. */
  readonly first?: HistoryPage;
  /** Absent once the shard has no more. */
  readonly next?: { readonly before?: number };
}

const UNREAD: Reading = { state: 'reading', shown: [], passed: 0, ahead: [], next: {} };

/** Reads a screenful on mount, and another at each call of `readOlder`. Remount the component for a new lookup. */
export function useHistory(lookup: Lookup): { reading: Reading; readOlder: () => void } {
  const [reading, setReading] = useState(UNREAD);
  useEffect(() => {
    let isMounted = true;
    if (reading.state === 'reading') void readScreenful(lookup, reading, () => isMounted).then(setReading);
    return () => {
      isMounted = false;
    };
  }, [reading]);
  const readOlder = (): void => setReading((now) => (now.state === 'reading' ? now : { ...now, state: 'reading' }));
  return { reading, readOlder };
}

/** May fetch several pages, since a page can be empty without being the last. */
async function readScreenful({ of, search }: Lookup, earlier: Reading, isWanted: () => boolean): Promise<Reading> {
  let { ahead, next, first } = earlier;
  let hasFailed = false;
  try {
    for (let asked = 0; next && ahead.length < SCREENFUL && asked < MAX_REQUESTS_AT_A_PRESS && isWanted(); asked++) {
      // By id from the second page on, as the name may change hands meanwhile.
      const subject = isStackId(of)
        ? { item: of }
        : { character: first?.character ? referenceTo(first.character.id) : of };
      const page = await fetchHistory({ of: subject, search, before: next.before });
      if (!page) return { ...earlier, state: 'unknown' };
      first ??= page;
      ahead = ahead.concat(page.entries);
      next = page.older === undefined ? undefined : { before: page.older };
    }
  } catch {
    hasFailed = true;
  }
  const shown = earlier.shown.concat(ahead.slice(0, SCREENFUL));
  const excess = Math.max(0, shown.length - MAX_SHOWN);
  const hasMore = next !== undefined || ahead.length > SCREENFUL;
  return {
    state: hasFailed ? 'failed' : hasMore ? 'paused' : 'ended',
    shown: shown.slice(excess),
    passed: earlier.passed + excess,
    ahead: ahead.slice(SCREENFUL),
    next,
    first,
  };
}
