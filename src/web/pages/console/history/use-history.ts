import { useEffect, useState } from 'preact/hooks';
import type { LedgerEntry } from '../../../../messages/ledger.ts';
import { describeBeginning } from '../../../../messages/ledger-text.ts';
import { fetchHistory } from '../api.ts';
import { isStackId, type Lookup } from './lookup.ts';

const SCREENFUL = 50;
const MOST_SHOWN = 500;
/** Each costs the tick's thread a few milliseconds, and a search may match nothing in months of play. */
const MOST_REQUESTS_AT_A_PRESS = 20;

export interface Reading {
  readonly state: 'reading' | 'paused' | 'ended' | 'unknown' | 'failed';
  /** Newest first. */
  readonly shown: readonly LedgerEntry[];
  /** How many newer entries have made way for them. */
  readonly passed: number;
  /** Fetched, and kept for the next screenful. */
  readonly ahead: readonly LedgerEntry[];
  readonly gapAt?: string;
  /** Absent until the shard has answered. */
  readonly beginning?: string;
  /** Absent once the shard has no more. */
  readonly next?: { readonly before?: number };
}

const UNREAD: Reading = { state: 'reading', shown: [], passed: 0, ahead: [], next: {} };

/** Reads a screenful at once, and another at each call of `readOlder`. Another lookup needs another component. */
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

/** A page may be empty and yet not the last, so it may take several. */
async function readScreenful({ of, search }: Lookup, earlier: Reading, isWanted: () => boolean): Promise<Reading> {
  const subject = isStackId(of) ? { item: of } : { character: of };
  let { ahead, next, gapAt, beginning } = earlier;
  let hasFailed = false;
  try {
    for (let asked = 0; next && ahead.length < SCREENFUL && asked < MOST_REQUESTS_AT_A_PRESS && isWanted(); asked++) {
      const page = await fetchHistory({ of: subject, search, before: next.before });
      if (!page) return { ...earlier, state: 'unknown' };
      gapAt = page.gapAt;
      beginning = describeBeginning(page.beginsAt);
      ahead = ahead.concat(page.entries);
      next = page.older === undefined ? undefined : { before: page.older };
    }
  } catch {
    hasFailed = true;
  }
  const shown = earlier.shown.concat(ahead.slice(0, SCREENFUL));
  const excess = Math.max(0, shown.length - MOST_SHOWN);
  const hasMore = next !== undefined || ahead.length > SCREENFUL;
  return {
    state: hasFailed ? 'failed' : hasMore ? 'paused' : 'ended',
    shown: shown.slice(excess),
    passed: earlier.passed + excess,
    ahead: ahead.slice(SCREENFUL),
    next,
    gapAt,
    beginning,
  };
}
