import type { Logger } from 'pino';
import type { Presence } from './presence.ts';
import { CLOCK_SAVE_MS } from './store/clock.ts';
import type { Store } from './store/store.ts';

const PROBE_EVERY_MS = 1_000;
const LOSS_CHECK_MS = 500;
const REMIND_EVERY_MS = 60_000;

/** Detects and logs that the store cannot save, and probes it until it can. */
export class DiskWatch {
  private readonly store: Store;
  private readonly presence: Presence;
  private readonly log: Logger;
  private loss: string | undefined;
  private checkAtMs = 0;
  private saveClockAtMs = 0;
  private probeAtMs = 0;
  private loggedAtMs: number | undefined;

  constructor(store: Store, presence: Presence, log: Logger) {
    this.store = store;
    this.presence = presence;
    this.log = log;
  }

  /** Why saving fails, if it does. A small write may succeed while a checkpoint still does not fit, so both are checked. */
  get failure(): string | undefined {
    return this.loss ?? this.presence.failure ?? this.store.failure;
  }

  advance(nowMs: number): void {
    if (nowMs >= this.checkAtMs) this.checkFile(nowMs);
    const { failure, loggedAtMs = Number.NEGATIVE_INFINITY } = this;
    if (failure === undefined) {
      if (this.loggedAtMs !== undefined) this.log.info('saving works again');
      this.loggedAtMs = undefined;
      return;
    }
    if (nowMs - loggedAtMs >= REMIND_EVERY_MS) {
      const outlook = this.loss ? 'the shard must be stopped and restored' : 'saving is retried every second';
      this.log.error({ cause: failure }, `the store cannot be written; nobody is admitted, and ${outlook}`);
      this.loggedAtMs = nowMs;
    }
    // A failed checkpoint is retried anyway, so it needs no probe.
    if (this.store.failure && !this.presence.failure && nowMs >= this.probeAtMs) void this.probe(nowMs);
  }

  private checkFile(nowMs: number): void {
    this.checkAtMs = nowMs + LOSS_CHECK_MS;
    this.loss = this.store.findLoss();
    if (nowMs < this.saveClockAtMs) return;
    this.saveClockAtMs = Number.POSITIVE_INFINITY;
    void this.store.saveClock().then(() => (this.saveClockAtMs = nowMs + CLOCK_SAVE_MS));
  }

  private async probe(nowMs: number): Promise<void> {
    this.probeAtMs = Number.POSITIVE_INFINITY;
    await this.store.probe().catch(() => {});
    this.probeAtMs = nowMs + PROBE_EVERY_MS;
  }
}
