import type { Logger } from 'pino';
import type { Presence } from './presence.ts';
import type { Store } from './store/store.ts';

const PROBE_EVERY_MS = 1_000;
const REMIND_EVERY_MS = 60_000;

/** Knows whether the store can write, says when it cannot, and keeps trying it. */
export class DiskWatch {
  private readonly store: Store;
  private readonly presence: Presence;
  private readonly log: Logger;
  private probeAtMs = 0;
  private loggedAtMs: number | undefined;

  constructor(store: Store, presence: Presence, log: Logger) {
    this.store = store;
    this.presence = presence;
    this.log = log;
  }

  /** A small write may succeed while a checkpoint still does not fit, so both must. */
  get failure(): string | undefined {
    return this.presence.failure ?? this.store.failure;
  }

  advance(nowMs: number): void {
    const { failure, loggedAtMs = Number.NEGATIVE_INFINITY } = this;
    if (failure === undefined) {
      if (this.loggedAtMs !== undefined) this.log.info('saving works again');
      this.loggedAtMs = undefined;
      return;
    }
    if (nowMs - loggedAtMs >= REMIND_EVERY_MS) {
      this.log.error(
        { cause: failure },
        'the store cannot be written; nobody is admitted, and saving is retried every second',
      );
      this.loggedAtMs = nowMs;
    }
    // A failed checkpoint is its own probe.
    if (this.presence.failure === undefined && nowMs >= this.probeAtMs) void this.probe(nowMs);
  }

  private async probe(nowMs: number): Promise<void> {
    this.probeAtMs = Number.POSITIVE_INFINITY;
    await this.store.probe().catch(() => {});
    this.probeAtMs = nowMs + PROBE_EVERY_MS;
  }
}
