import type { Logger } from 'pino';
import type { Rates, SendOrder } from '../../contracts/orders.ts';
import { ratesOf } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/schema.ts';
import type { RateOverride } from './store/records.ts';
import type { Store } from './store/store.ts';

interface RateOptions {
  readonly store: Store;
  readonly settings: Settings;
  readonly order: SendOrder;
  readonly log: Logger;
}

/** R-RATE-1: the settings' rates, under those that GMs have set. */
export class RateService {
  /** What the zones have been told. A world begins with the settings' rates. */
  readonly current: Rates;
  private readonly options: RateOptions;
  /** When a timed rate next ends. It begins at 0, so that the stored rates are applied before the first tick. */
  private nextEndAt = 0;

  constructor(options: RateOptions) {
    this.options = options;
    this.current = ratesOf(options.settings);
  }

  /** Leaves out a timed rate that has ended. */
  overrideOf(rate: keyof Rates): RateOverride {
    const { store } = this.options;
    const { timed, value } = store.getMeta('rates')?.[rate] ?? {};
    return { value, timed: timed && Date.parse(timed.until) > store.now() ? timed : undefined };
  }

  /** Without a value it goes back to the setting. After `minutes` it goes back to the last value that had no end. */
  async set(rate: keyof Rates, value?: number, minutes?: number): Promise<void> {
    const { store } = this.options;
    await store.transaction(() => {
      const until = minutes && new Date(store.now() + 60_000 * minutes).toISOString();
      const override = until && value !== undefined ? { ...this.overrideOf(rate), timed: { value, until } } : { value };
      store.putMetaSync('rates', { ...store.getMeta('rates'), [rate]: override });
    });
    await this.apply();
  }

  advance(): void {
    if (this.options.store.now() >= this.nextEndAt) void this.apply();
  }

  /** Tells the zones of each rate that is not what it should be. Call it when the settings have changed. */
  async apply(): Promise<void> {
    const { log, order, settings } = this.options;
    const orders: Promise<unknown>[] = [];
    this.nextEndAt = Number.POSITIVE_INFINITY;
    for (const [rate, setting] of Object.entries(ratesOf(settings)) as [keyof Rates, number][]) {
      const override = this.overrideOf(rate);
      const value = override.timed?.value ?? override.value ?? setting;
      if (override.timed) this.nextEndAt = Math.min(this.nextEndAt, Date.parse(override.timed.until));
      if (value === this.current[rate]) continue;
      this.current[rate] = value;
      log.info({ rate, value, setting, until: override.timed?.until }, 'rate set');
      orders.push(order({ kind: 'setRate', rate, value }));
    }
    await Promise.all(orders);
  }
}
