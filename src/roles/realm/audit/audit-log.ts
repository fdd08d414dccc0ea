import type { Logger } from 'pino';
import { RateLimiter } from '../../../base/rate-limiter.ts';
import type { AuditEntry } from '../../../contracts/audit.ts';
import type { Settings } from '../../../settings/schema.ts';
import { findAccount } from '../accounts.ts';
import { bytesOf } from '../store/ledger.ts';
import type { Store } from '../store/store.ts';
import { appendAudit, PAGE_OPEN_MS } from './append.ts';

const DAY_MS = 86_400_000;
const CHECK_EVERY_MS = 10_000;
const WARN_EVERY_MS = 3_600_000;
const MAX_PAGES_AT_ONCE = 20;
/** Anyone can fail to sign in, and must not be able to push the staff's entries out of the log that way. */
const FAILURE_RATE = { burst: 20, everyMs: 60_000 };

interface Options {
  readonly store: Store;
  readonly settings: Settings;
  readonly log: Logger;
  readonly clock: () => number;
}

/** A running realm's part of the audit log: staff sign-ins, and retention. */
export class AuditLog {
  private readonly options: Options;
  /** By `who`. */
  private readonly failures: RateLimiter;
  private dueAtMs = 0;
  private warnAtMs = 0;

  constructor(options: Options) {
    this.options = options;
    this.failures = new RateLimiter(FAILURE_RATE, options.clock);
  }

  /** Does nothing for a player. `refusal` is why it failed. */
  async noteSignIn(source: 'game' | 'web', name: string, address: string, refusal?: string): Promise<void> {
    const account = findAccount(this.options.store, name);
    if (!account?.gmLevel || refusal === 'cancelled') return;
    const entry = { source, who: account.name, level: account.gmLevel, address, line: 'sign in' };
    if (refusal) this.noteFailure({ reply: refusal, ...entry });
    else await this.append({ outcome: 'ok', ...entry });
  }

  /** It does not wait for the disk, or the refusal's timing would tell which accounts are staff. */
  noteFailure(entry: Omit<AuditEntry, 'at' | 'outcome'>): void {
    if (this.failures.take(entry.who)) void this.append({ outcome: 'refused', ...entry });
  }

  /** Removes the oldest pages, a few at a time, while they are too old or the log is too large. */
  advance(nowMs: number): void {
    if (nowMs < this.dueAtMs) return;
    this.dueAtMs = nowMs + CHECK_EVERY_MS;
    const { log, settings, store } = this.options;
    const isTooLarge = bytesOf(store.audit) > settings['audit.most_mb'] * 2 ** 20;
    const keptFrom = store.clock.runningMs() - settings['audit.days'] * DAY_MS - PAGE_OPEN_MS;
    const keys = [...store.audit.getKeys({ limit: MAX_PAGES_AT_ONCE })].filter((key) => isTooLarge || key < keptFrom);
    if (keys.length === 0) return;
    if (keys[0] >= keptFrom && nowMs >= this.warnAtMs) {
      this.warnAtMs = nowMs + WARN_EVERY_MS;
      log.warn('the audit log is full, so entries go before they are audit.days old; raise audit.most_mb to keep them');
    }
    // The store reports a failure itself.
    store
      .batch(() => {
        for (const key of keys) void store.audit.remove(key);
      })
      .then(
        () => (this.dueAtMs = 0),
        () => {},
      );
  }

  private async append(entry: Omit<AuditEntry, 'at'>): Promise<void> {
    try {
      await appendAudit(this.options.store, entry);
    } catch (error) {
      this.options.log.error({ ...entry, err: error }, 'a sign-in is missing from the audit log');
    }
  }
}
