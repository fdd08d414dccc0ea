import type { Logger } from 'pino';
import { RateLimiter } from '../../../base/rate-limiter.ts';
import type { AuditEntry } from '../../../contracts/audit.ts';
import type { Settings } from '../../../settings/schema.ts';
import { findAccount } from '../accounts.ts';
import { bytesOf } from '../store/ledger.ts';
import type { Store } from '../store/store.ts';
import { appendAudit, PAGE_OPEN_MS } from './append.ts';
import { withoutSecrets } from './rows.ts';

const DAY_MS = 86_400_000;
const CHECK_EVERY_MS = 10_000;
const RETRY_EVERY_MS = 1_000;
const WARN_EVERY_MS = 3_600_000;
const MAX_PAGES_AT_ONCE = 20;
const MAX_UNWRITTEN = 1_000;
/** Anyone can fail to sign in, and must not be able to push the staff's entries out of the log that way. */
const FAILURE_RATE = { burst: 20, everyMs: 60_000 };

interface Options {
  readonly store: Store;
  readonly settings: Settings;
  readonly log: Logger;
  readonly clock: () => number;
}

/** A running realm's part of the audit log: staff sign-ins, entries that wait for the disk, and retention. */
export class AuditLog {
  private readonly options: Options;
  /** By `who`. */
  private readonly failures: RateLimiter;
  /** What the store refused, oldest first. */
  private readonly unwritten: AuditEntry[] = [];
  private dueAtMs = 0;
  private warnAtMs = 0;
  private retryAtMs = 0;

  constructor(options: Options) {
    this.options = options;
    this.failures = new RateLimiter(FAILURE_RATE, options.clock);
  }

  /** Resolves to whether the entry is on disk. If it is not, it is tried again until the store takes it. */
  async append(action: Omit<AuditEntry, 'at'> | AuditEntry): Promise<boolean> {
    const { store } = this.options;
    const entry = { at: new Date(store.now()).toISOString(), ...action };
    try {
      await appendAudit(store, entry);
      return true;
    } catch {
      // The store reports its failure itself.
      if (this.unwritten.length < MAX_UNWRITTEN) this.unwritten.push(entry);
      else this.logLost(entry);
      return false;
    }
  }

  /** Makes a last attempt at the entries that wait. */
  async close(): Promise<void> {
    await this.retry();
    for (const entry of this.unwritten.splice(0)) this.logLost(entry);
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

  /** Writes what waits, and removes the oldest pages, a few at a time, while they are too old or the log is too large. */
  advance(nowMs: number): void {
    if (this.unwritten.length > 0 && nowMs >= this.retryAtMs) {
      this.retryAtMs = nowMs + RETRY_EVERY_MS;
      void this.retry();
    }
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

  private async retry(): Promise<void> {
    await Promise.all(this.unwritten.splice(0).map((entry) => this.append(entry)));
  }

  private logLost({ at, line, who }: AuditEntry): void {
    this.options.log.error({ at, who, line: withoutSecrets(line) }, 'a staff action is missing from the audit log');
  }
}
