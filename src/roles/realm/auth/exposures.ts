import { setTimeout as sleep } from 'node:timers/promises';
import type { Credentials } from '../../../contracts/web.ts';
import { findAccount, isPassword, markPasswordExposed } from '../accounts.ts';
import { PendingLimiter } from '../pending-limiter.ts';
import type { Store } from '../store/store.ts';
import { sourceOf } from './guess-limiter.ts';
import type { HashingQueue } from './hashing-queue.ts';
import { verifyPassword } from './passwords.ts';

const MAX_PENDING = { perNetwork: 16, inAll: 2_000 };
const RETRY_MS = 500;

/** Detects GM passwords exposed by attempts that were refused unverified, since they crossed the network anyway. */
export class ExposedPasswords {
  private readonly store: Store;
  private readonly hashing: HashingQueue;
  private readonly isClosed: () => boolean;
  private readonly pending = new PendingLimiter(MAX_PENDING.inAll);

  constructor(store: Store, hashing: HashingQueue, isClosed: () => boolean) {
    this.store = store;
    this.hashing = hashing;
    this.isClosed = isClosed;
  }

  /** Marks the password as exposed if it was right. Do not await this, or the refusal's timing would reveal the result. */
  async check(credentials: Credentials): Promise<void> {
    const { hashing, store } = this;
    const [account, source] = [findAccount(store, credentials.account), sourceOf(credentials)];
    if (!account?.gmLevel || !isPassword(credentials.password)) return;
    const verify = async (): Promise<boolean> =>
      !this.isClosed() && verifyPassword(account.passwordHash, credentials.password);
    // The store reports its own failures.
    const mark = (): Promise<boolean> =>
      markPasswordExposed(store, account).then(
        () => true,
        () => false,
      );
    await this.pending.tryRun([[source.network, MAX_PENDING.perNetwork]], async () => {
      const isRight = await hashing.run(source, verify, source);
      if (isRight) while (!this.isClosed() && !(await mark())) await sleep(RETRY_MS, undefined, { ref: false });
    });
  }
}
