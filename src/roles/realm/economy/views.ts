import {
  type EconomyView,
  type EconomyViews,
  type GoldByCause,
  type GoldCause,
  type GoldFlows,
  type GoldPeriod,
  HOUR_MS,
  type Holder,
  netOf,
  type Transfer,
} from '../../../contracts/economy.ts';
import { referenceTo } from '../../../contracts/ledger.ts';
import { findCharacters } from '../ledger/characters.ts';
import { BLOCK_SIZE, type HourRecord } from '../store/economy.ts';
import type { Store } from '../store/store.ts';
import { netValueOf } from './exchanges.ts';
import type { GoldTotals } from './gold-totals.ts';
import { rankPlayTime } from './play-time.ts';
import { rank } from './ranking.ts';

/** A longer span is shown by the day. */
const MAX_HOURLY_DAYS = 7;
const QUIET_HOUR: HourRecord = { made: {}, destroyed: {}, transfers: [] };

interface Source {
  readonly store: Store;
  readonly totals: GoldTotals;
  readonly days: number;
}

type Views = { readonly [View in EconomyView]: (source: Source) => EconomyViews[View] | Promise<EconomyViews[View]> };

export const VIEWS: Views = {
  economy(source) {
    const [{ first, hours }, step] = [spanOf(source), source.days > MAX_HOURLY_DAYS ? 24 : 1];
    const [whole, periods]: [GoldFlows, GoldPeriod[]] = [sumFlows(hours), []];
    let held = netOf(source.totals.flows) - netOf(whole);
    for (let index = 0; index < hours.length; index += step) {
      const flows = sumFlows(hours.slice(index, index + step));
      held += netOf(flows);
      periods.push({ at: (first + index) * HOUR_MS, held, ...flows });
    }
    return { held, periodMs: step * HOUR_MS, periods, ...whole };
  },

  richest({ store, totals }) {
    const highest: { id: number; gold: number }[] = [];
    const goldOf = ({ gold }: { gold: number }): number => gold;
    for (const [key, block] of totals.balances)
      for (let index = 0; index < BLOCK_SIZE; index++)
        if (block[index] > 0) rank(highest, { id: key * BLOCK_SIZE + index, gold: block[index] }, goldOf);
    return { held: netOf(totals.flows), rows: highest.map(({ id, gold }) => ({ gold, ...holderOf(store, id) })) };
  },

  transfers(source) {
    const largest: Transfer<number>[] = [];
    for (const { transfers } of spanOf(source).hours)
      for (const transfer of transfers) rank(largest, transfer, netValueOf);
    const { store } = source;
    return { rows: largest.map((one) => ({ ...one, from: holderOf(store, one.from), to: holderOf(store, one.to) })) };
  },

  async playtime({ store, days }) {
    const { hours, rows } = await rankPlayTime(store, days);
    return { hours, rows: rows.map((row) => ({ ...row, ...holderOf(store, row.id) })) };
  },
};

/** The span ends with the running hour. It goes by the wall clock, as the ledger's entries do. */
function spanOf({ totals, days }: Source): { first: number; hours: HourRecord[] } {
  const first = Math.floor(Date.now() / HOUR_MS) + 1 - days * 24;
  return {
    first,
    hours: Array.from({ length: days * 24 }, (_, index) => totals.hours.get(first + index) ?? QUIET_HOUR),
  };
}

function sumFlows(parts: readonly GoldFlows[]): GoldFlows {
  const sumSide = (side: keyof GoldFlows): GoldByCause => {
    const sums: GoldByCause = {};
    for (const part of parts)
      for (const [cause, gold] of Object.entries(part[side]) as [GoldCause, number][])
        sums[cause] = (sums[cause] ?? 0) + gold;
    return sums;
  };
  return { made: sumSide('made'), destroyed: sumSide('destroyed') };
}

function holderOf(store: Store, id: number): Holder {
  return { id, name: (store.profiles.get(id) ?? findCharacters(store, referenceTo(id)).at(0))?.name };
}
