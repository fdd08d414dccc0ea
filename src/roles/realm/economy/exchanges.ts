// An exchange is a run of ledger entries between the same two characters, such as a trade or a pick-up of dropped gold.
import type { Transfer } from '../../../contracts/economy.ts';
import type { LedgerEntry } from '../../../contracts/ledger.ts';

/** An exchange is one-way if at most this share of its value comes back. Shops' prices are too rough for more. */
const MAX_SHARE_RETURNED = 0.25;

export type Exchange = LedgerEntry[];

export function continues([first]: Exchange, { at, cause, characterId, otherId }: LedgerEntry): boolean {
  const isSamePair =
    (characterId === first.characterId && otherId === first.otherId) ||
    (characterId === first.otherId && otherId === first.characterId);
  return isSamePair && at === first.at && cause === first.cause;
}

export const netValueOf = ({ given, returned }: Transfer<unknown>): number => given - returned;

/** Undefined unless the exchange is one-way, and the players' own doing. */
export function transferIn(entries: Exchange, priceOf: (tid: number) => number): Transfer<number> | undefined {
  const [{ at, cause, characterId, otherId = characterId, trade }] = entries;
  if (otherId === characterId || cause === 'undone') return undefined;
  const valueOf = ({ change, tid }: LedgerEntry): number => change * priceOf(tid);
  // Only gains count, because a pick-up has no entry for the dropper.
  const [giver, taker] = [characterId, otherId]
    .map((id) => {
      const gains = entries.filter((entry) => entry.characterId === id && entry.change > 0);
      return { id, gains, value: Math.round(gains.reduce((sum, entry) => sum + valueOf(entry), 0)) };
    })
    .sort((a, b) => a.value - b.value);
  if (taker.value === 0 || giver.value > taker.value * MAX_SHARE_RETURNED) return undefined;
  const {
    name,
    change: count,
    item,
  } = taker.gains.reduce((most, gain) => (valueOf(gain) > valueOf(most) ? gain : most));
  const largest = { name, count, item };
  return { at, cause, trade, from: giver.id, to: taker.id, given: taker.value, returned: giver.value, largest };
}
