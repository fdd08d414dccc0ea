// Follows what a character received in a trade, through its splits and merges.
import type { LedgerEntry } from '../../../contracts/ledger.ts';
import type { Store } from '../store/store.ts';
import { readOnwards } from './history.ts';

export interface Trace {
  /** How many are in each of the character's stacks, by id. */
  readonly held: Map<string, number>;
  /** How many have left each stack, and the latest entry by which some did. */
  readonly lost: Map<string, { readonly count: number; readonly entry: LedgerEntry }>;
}

/** `received` are one character's gains of one TID in a trade, which begins on page `key`. */
export async function traceItems(store: Store, key: number, received: readonly LedgerEntry[]): Promise<Trace> {
  const { held, lost }: Trace = { held: new Map(), lost: new Map() };
  const [{ characterId, tid, trade }] = received;
  const add = (id: string, count: number): unknown => held.set(id, (held.get(id) ?? 0) + count);
  const subjects = (): string[] => [...received.map(({ item }) => item as string), ...held.keys()];

  await readOnwards(store, subjects, key - 1, (entry) => {
    const { cause, change, item, left, other } = entry;
    if (entry.characterId !== characterId || entry.tid !== tid || item === undefined) return;
    if (entry.trade === trade) {
      if (change > 0) add(item, change);
      return;
    }
    const [had, gone] = [held.get(item) ?? 0, lost.get(item)?.count ?? 0];
    // A stack that is bought back, traded back or restored has the same id.
    const regained = change === left ? Math.min(gone, left) : 0;
    // From a mixed stack, the character's own go first.
    const departed = Math.max(0, had - left);
    if (departed + regained === 0) return;
    add(item, regained - departed);
    if ((cause === 'split' || cause === 'merged') && other) add(other, departed);
    else
      lost.set(item, {
        count: gone + departed - regained,
        entry: departed > 0 ? entry : (lost.get(item)?.entry ?? entry),
      });
  });
  return { held, lost };
}
