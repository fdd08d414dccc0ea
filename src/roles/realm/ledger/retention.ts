import type { Logger } from 'pino';
import type { Settings } from '../../../settings/schema.ts';
import type { Store } from '../store/store.ts';

const DAY_MS = 86_400_000;
const CHECK_EVERY_MS = 10_000;
const WARN_EVERY_MS = 3_600_000;
/** The limit for one tick: about a millisecond's work, and several times what a full shard adds. */
const MAX_AT_ONCE = { pages: 20, entries: 200 };

/** Removes the ledger's oldest pages, a few at a time, while they are too old or it is too large. */
export class Retention {
  private readonly store: Store;
  private readonly settings: Settings;
  private readonly log: Logger;
  private dueAtMs = 0;
  private warnAtMs = 0;

  constructor(store: Store, settings: Settings, log: Logger) {
    this.log = log;
    this.store = store;
    this.settings = settings;
  }

  advance(nowMs: number): void {
    if (nowMs < this.dueAtMs) return;
    this.dueAtMs = nowMs + CHECK_EVERY_MS;
    const { settings, store } = this;
    const isTooLarge = store.ledger.bytes() > settings['ledger.most_mb'] * 2 ** 20;
    const keptFrom = store.clock.runningMs() - settings['ledger.days'] * DAY_MS;
    const keys = store.ledger.keys(MAX_AT_ONCE.pages).filter((key) => isTooLarge || key < keptFrom);
    if (keys.length === 0) return;
    if (keys[0] >= keptFrom && nowMs >= this.warnAtMs) this.warn(nowMs, keys[0]);
    const removeSome = (): void => {
      let removed = 0;
      for (const key of keys) if (removed < MAX_AT_ONCE.entries) removed += store.ledger.remove(key);
    };
    // The store reports a failure itself.
    store.batch(removeSome).then(
      () => (this.dueAtMs = 0),
      () => {},
    );
  }

  private warn(nowMs: number, oldestKey: number): void {
    const { clock, ledger } = this.store;
    this.warnAtMs = nowMs + WARN_EVERY_MS;
    this.log.warn(
      { beginsAt: ledger.beginsAt(), days: Number((Math.max(0, clock.runningMs() - oldestKey) / DAY_MS).toFixed(1)) },
      'the ledger is full, so entries go before they are ledger.days old; raise ledger.most_mb to keep them',
    );
  }
}
