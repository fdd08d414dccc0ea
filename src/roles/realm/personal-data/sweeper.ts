import type { Logger } from 'pino';
import { UserError } from '../../../base/errors.ts';
import type { Store } from '../store/store.ts';
import { type Retained, removalsFor } from './addresses.ts';
import { anonymiseLedger } from './erase.ts';
import type { SignInLog } from './sign-in-log.ts';

const PASS_EVERY_MS = 3_600_000;
const SLICE_EVERY_MS = 50;
const RETRY_MS = 10_000;
/** About a millisecond's work. */
const ACCOUNTS_AT_ONCE = 25;

interface Options {
  readonly store: Store;
  readonly settings: Retained;
  readonly log: Logger;
}

/** In small slices, takes deleted accounts' names out of the ledger, and each hour removes every account's old addresses. */
export class Sweeper {
  private readonly options: Options;
  private readonly signIns: SignInLog;
  private working = Promise.resolve();
  private isClosed = false;
  private sliceAtMs = 0;
  private passAtMs = 0;
  /** The key of the account at which the pass goes on. */
  private next: string | undefined;

  constructor(options: Options, signIns: SignInLog) {
    this.options = options;
    this.signIns = signIns;
  }

  advance(nowMs: number): void {
    if (nowMs < this.sliceAtMs || this.isClosed) return;
    const isErasing = Boolean(this.options.store.getMeta('erasing')?.length);
    this.sliceAtMs = nowMs + SLICE_EVERY_MS;
    if (!isErasing && nowMs < this.passAtMs) return;
    this.sliceAtMs = Number.POSITIVE_INFINITY;
    this.working = (isErasing ? anonymiseLedger(this.options.store) : this.sweep(nowMs)).then(
      () => void (this.sliceAtMs = nowMs + SLICE_EVERY_MS),
      (error: unknown) => {
        this.sliceAtMs = nowMs + RETRY_MS;
        // The store reports its own failures.
        if (!(error instanceof UserError)) this.options.log.error({ err: error }, 'removing personal data failed');
      },
    );
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.working;
  }

  private async sweep(nowMs: number): Promise<void> {
    const { settings, store } = this.options;
    const keys = [...store.accounts.getKeys({ start: this.next, limit: ACCOUNTS_AT_ONCE + 1 })];
    this.next = keys.splice(ACCOUNTS_AT_ONCE)[0];
    if (this.next === undefined) this.passAtMs = nowMs + PASS_EVERY_MS;
    const due = keys.filter((key) => removalsFor(store, settings, key).length > 0);
    if (due.length === 0) return;
    // A network whose sign-in is still in memory would look as if it had expired.
    await this.signIns.flush();
    await store.transaction(() => {
      for (const key of due) for (const remove of removalsFor(store, settings, key)) remove();
    });
  }
}
