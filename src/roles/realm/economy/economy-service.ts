import type { Logger } from 'pino';
import type { CharacterRules } from '../../../contracts/characters.ts';
import type { EconomyAnswer, EconomyQuery, EconomyView, GoldFlows } from '../../../contracts/economy.ts';
import { Mutex } from '../mutex.ts';
import type { Presence } from '../presence.ts';
import type { Store } from '../store/store.ts';
import { LedgerFollower } from './ledger-follower.ts';
import { addMinute } from './play-time.ts';
import { VIEWS } from './views.ts';

const READ_EVERY_MS = 250;
/** A crash loses nothing by it: the ledger is read again from the last save. */
const SAVE_EVERY_MS = 10_000;
const MINUTE_MS = 60_000;

export interface EconomyOptions {
  readonly store: Store;
  readonly rules: Pick<CharacterRules, 'priceOfItem'>;
  readonly log: Logger;
  readonly clock: () => number;
}

/** Keeps the economy's figures up to date, and answers for them. */
export class EconomyService {
  private readonly options: EconomyOptions;
  private readonly presence: Pick<Presence, 'everyone'>;
  private readonly follower: LedgerFollower;
  private readonly mutex = new Mutex();
  private readonly dueAtMs: { read: number; save: number; minute: number };
  private isBusy = false;
  private isClosed = false;
  private hasRead = false;
  private hasCaughtUp = false;

  constructor(options: EconomyOptions, presence: Pick<Presence, 'everyone'>) {
    this.options = options;
    this.presence = presence;
    this.follower = new LedgerFollower(options.store, (tid) => options.rules.priceOfItem(tid));
    const nowMs = options.clock();
    this.dueAtMs = { read: nowMs, save: nowMs + SAVE_EVERY_MS, minute: nowMs + MINUTE_MS };
  }

  /** Undefined until the ledger has been read, because Prometheus would take figures from before a crash for a reset. */
  get flows(): GoldFlows | undefined {
    return this.hasCaughtUp ? this.follower.totals.flows : undefined;
  }

  /** Call it several times a second. It never rejects. */
  async advance(nowMs: number): Promise<void> {
    if (this.isBusy || this.isClosed || (nowMs < this.dueAtMs.read && !this.follower.isBehind)) return;
    this.isBusy = true;
    try {
      await this.inTurn(() => this.doDueWork(nowMs));
      this.isBusy = false;
    } catch (error) {
      // Half a slice may have been counted, so nothing more is saved. The stored figures are still right.
      this.isClosed = true;
      this.options.log.error({ err: error }, "the economy's figures have stopped until the next start");
    }
  }

  /** The answer includes all that has been saved, unless it `isPartial`. */
  async view<View extends EconomyView>({ view, days }: EconomyQuery<View>): Promise<EconomyAnswer<View>> {
    const { follower, options } = this;
    // While it is behind, questions must not add slices to the tick.
    await this.inTurn(async () => (this.isClosed || (this.hasRead && follower.isBehind) ? undefined : this.read()));
    const isPartial = this.isClosed || follower.isBehind;
    return { isPartial, ...(await VIEWS[view]({ store: options.store, totals: follower.totals, days })) };
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    await this.inTurn(() => this.follower.save());
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return this.mutex.take('', work);
  }

  private async read(): Promise<void> {
    await this.follower.readSlice();
    this.hasRead = true;
    this.hasCaughtUp ||= !this.follower.isBehind;
  }

  private async doDueWork(nowMs: number): Promise<void> {
    const { dueAtMs, options } = this;
    dueAtMs.read = nowMs + READ_EVERY_MS;
    await this.read();
    if (nowMs >= dueAtMs.save) {
      dueAtMs.save = nowMs + SAVE_EVERY_MS;
      await this.follower.save();
    }
    if (nowMs < dueAtMs.minute) return;
    dueAtMs.minute = nowMs + MINUTE_MS - ((nowMs - dueAtMs.minute) % MINUTE_MS);
    const ids = this.presence.everyone().map(({ id }) => id);
    if (ids.length > 0) await addMinute(options.store, ids);
  }
}
