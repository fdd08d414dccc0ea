import type { Settings } from '../../settings/schema.ts';
import type { Store } from '../store/store.ts';

const DAY_MS = 86_400_000;
const LOOK_EVERY_MS = 10_000;
/** In one tick: about a millisecond's work, and several times what a full shard adds. */
const MOST_AT_ONCE = { pages: 20, entries: 200 };

/** Removes the ledger's oldest pages, a few at a time, while they are too old or it is too large. */
export class Retention {
  private readonly store: Store;
  private readonly settings: Settings;
  private dueAtMs = 0;

  constructor(store: Store, settings: Settings) {
    this.store = store;
    this.settings = settings;
  }

  advance(nowMs: number): void {
    if (nowMs < this.dueAtMs) return;
    this.dueAtMs = nowMs + LOOK_EVERY_MS;
    const { settings, store } = this;
    const isTooLarge = store.ledger.bytes() > settings['ledger.most_mb'] * 2 ** 20;
    const keptFrom = Date.now() - settings['ledger.days'] * DAY_MS;
    const keys = store.ledger.keys(MOST_AT_ONCE.pages).filter((key) => isTooLarge || key < keptFrom);
    if (keys.length === 0) return;
    const removeSome = (): void => {
      let removed = 0;
      for (const key of keys) if (removed < MOST_AT_ONCE.entries) removed += store.ledger.remove(key);
    };
    // The store reports a failure itself.
    store.batch(removeSome).then(
      () => (this.dueAtMs = 0),
      () => {},
    );
  }
}
