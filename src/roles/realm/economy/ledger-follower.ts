import { natural } from '../../../contracts/schemas/common.ts';
import type { Store } from '../store/store.ts';
import { GoldTotals, isGold } from './gold-totals.ts';

/** The limits of one slice, each a few milliseconds' work. Opening a page or a state costs as much as `overhead` does. */
const LEDGER_SLICE = { entries: 2_000, overhead: 20 };
const RECOUNT_SLICE = { bytes: 300_000, overhead: 100 };

/**
 * Keeps `totals` up with the ledger, a slice at a time. It reads only what is on disk, so it adds nothing to a
 * checkpoint, and after a crash, a restore or an upgrade it simply goes on from the last page that it had saved.
 * No two of its calls may overlap.
 */
export class LedgerFollower {
  readonly totals: GoldTotals;
  private readonly store: Store;
  private through: number;
  private recountFrom: number | undefined;
  /** Every page up to this key has been committed, or never will be. */
  private settledKey = -1;
  private hasReadSettled = true;
  private isUnsaved = false;

  constructor(store: Store, priceOf: (tid: number) => number) {
    this.store = store;
    this.totals = new GoldTotals(store, priceOf);
    const stored = store.getMeta('economy');
    this.through = stored?.through ?? -1;
    this.recountFrom = stored && !this.totals.wereIncomplete ? stored.recountFrom : 1;
  }

  /** The latest slice left work to do. */
  get isBehind(): boolean {
    return !this.hasReadSettled || this.recountFrom !== undefined;
  }

  async readSlice(): Promise<void> {
    const { lastKey } = this.store.ledger;
    if (this.hasReadSettled && lastKey > this.settledKey) {
      // Pages can be committed out of order, so wait for the writes that are under way.
      await this.store.batch(() => {}).catch(() => {});
      this.settledKey = lastKey;
    }
    this.readPages();
    if (this.hasReadSettled) this.recount();
  }

  /** A failure is reported by the store, and the next save makes up for it. */
  async save(): Promise<void> {
    if (!this.isUnsaved || this.totals.isInExchange) return;
    const { through, recountFrom } = this;
    await this.totals.save({ through, recountFrom }).then(
      () => (this.isUnsaved = false),
      () => {},
    );
  }

  private readPages(): void {
    const { store, totals } = this;
    const keys = store.ledger.keysAfter(this.through, LEDGER_SLICE.entries / LEDGER_SLICE.overhead);
    // Retention removes the oldest first, so if the last page read is gone, unread ones may be too.
    if (keys.length > 0 && this.through >= 0 && !store.ledger.has(this.through)) this.recountFrom = 1;
    let budget = LEDGER_SLICE.entries;
    for (const key of keys) {
      if (key > this.settledKey || budget <= 0) break;
      const entries = store.ledger.tryToRead(key);
      for (const entry of entries ?? []) totals.add(entry);
      if (!entries || entries.some(({ cause }) => cause === 'gap')) this.recountFrom = 1;
      budget -= LEDGER_SLICE.overhead + (entries?.length ?? 0);
      this.through = key;
      this.isUnsaved = true;
    }
    const [next = Number.POSITIVE_INFINITY] = store.ledger.keysAfter(this.through, 1);
    this.hasReadSettled = next > this.settledKey;
    // A write's pages settle together, so nothing of an exchange is still to come.
    if (this.hasReadSettled) totals.endExchange();
  }

  /** Compares balances with states, to find gold that the ledger does not explain. */
  private recount(): void {
    const { store } = this;
    if (this.recountFrom === undefined) return;
    // These states are ahead of the totals. Their entries will correct them.
    const unread = store.ledger.keysAfter(this.through).flatMap((key) => store.ledger.tryToRead(key) ?? []);
    const skipped = new Set(unread.filter(isGold).map(({ characterId }) => characterId));
    const lastId = store.last('character');
    let id = this.recountFrom;
    for (let budget = RECOUNT_SLICE.bytes; id <= lastId && budget > 0; id++) {
      const json = store.states.get(id);
      if (!skipped.has(id)) this.totals.correct(id, goldIn(json));
      budget -= RECOUNT_SLICE.overhead + (json?.length ?? 0);
    }
    this.recountFrom = id <= lastId ? id : undefined;
    this.isUnsaved = true;
  }
}

/** A state that is missing or damaged has none, as in `db check`. */
function goldIn(json = '{"gold":0}'): number {
  try {
    return natural.parse((JSON.parse(json) as { gold: unknown }).gold);
  } catch {
    return 0;
  }
}
