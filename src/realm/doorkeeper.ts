import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import type { LimitHits } from '../messages/limits.ts';
import type { Outcome } from '../messages/realm.ts';
import { ACCOUNT_NAME_RULE, type Credentials, PASSWORD_RULE } from '../messages/web.ts';
import { isLenientWith } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import { accountKey, createAccount, findAccount, isAccountName, isPassword } from './accounts.ts';
import { describeBan, findBan } from './bans.ts';
import { HashingQueue, hashPassword, verifyPassword } from './passwords.ts';
import type { Store } from './store/store.ts';
import { Throttle } from './throttle.ts';
import { newWireKey, Tickets } from './tickets.ts';

/** An address may be a household or a school. */
const ACCOUNTS_PER_ADDRESS = 5;
/** A game connection waits for one answer at a time, but one to the web port can ask without end. */
const MOST_WAITING_FROM_WEB = 500;
const PASS_BYTES = 24;

export interface DoorkeeperOptions {
  readonly store: Store;
  readonly limitHits: LimitHits;
  readonly settings: Settings;
  readonly log: Logger;
  readonly clock: () => number;
}

type Checked = Outcome<{ account: string }, 'wrong-credentials' | 'banned' | 'throttled' | 'cancelled'>;
type Registered = Outcome<object, 'bad-name' | 'bad-password' | 'name-taken' | 'throttled'>;

/** Checks passwords and makes accounts, for the game's door and the web's alike. */
export class Doorkeeper {
  isClosed = false;
  private readonly options: DoorkeeperOptions;
  private readonly hashing = new HashingQueue();
  /** By address and account, so that nobody can lock another out of their account. */
  private readonly guesses: Throttle;
  /** By address: failures and new accounts. */
  private readonly attempts: Throttle;
  private readonly passes: Tickets<{ account: string; name: string }, string>;
  private readonly keys: Tickets<{ account: string; name: string }>;
  private waitingFromWeb = 0;

  constructor(options: DoorkeeperOptions) {
    const { clock, settings } = options;
    this.options = options;
    this.guesses = new Throttle(settings['limits.failed_sign_ins'], clock);
    this.attempts = new Throttle(ACCOUNTS_PER_ADDRESS * settings['limits.failed_sign_ins'], clock);
    this.keys = new Tickets(settings['auth.ticket_seconds'] * 1_000, clock, newWireKey);
    this.passes = new Tickets(settings['auth.ticket_seconds'] * 1_000, clock, () =>
      randomBytes(PASS_BYTES).toString('hex'),
    );
  }

  issuePass(account: string): string {
    return this.passes.issue({ account, name: account });
  }

  issueKey(account: string): number {
    return this.keys.issue({ account, name: '' });
  }

  /** Gives the account. A key is short enough to guess, so wrong ones count against the address. */
  redeemKey(key: number, address: string): string | undefined {
    if (this.attempts.isHeldBack(address)) return void this.holdBack();
    const holder = this.keys.redeem(key, '');
    if (!holder) this.countAttempt(address);
    return holder && this.admit(holder.account).ok ? holder.account : undefined;
  }

  /** At the game's door, which also takes a single-use pass, and may register an unknown account. */
  async checkAtGame(credentials: Credentials, connection: number): Promise<Checked> {
    const holder = this.passes.redeem(credentials.password, credentials.account);
    return holder
      ? this.admit(holder.account)
      : this.check(credentials, connection, this.options.settings['auth.auto_register']);
  }

  checkAtWeb(credentials: Credentials): Promise<Checked> {
    return this.fromWeb(() => this.check(credentials, credentials, false));
  }

  registerAtWeb(credentials: Credentials): Promise<Registered> {
    return this.fromWeb(() => this.register(credentials));
  }

  cancel(connection: number): void {
    this.hashing.cancel(connection);
  }

  private async fromWeb<Result>(work: () => Promise<Result>): Promise<Result | { ok: false; reason: 'throttled' }> {
    if (this.waitingFromWeb >= MOST_WAITING_FROM_WEB) return { ok: false, reason: 'throttled' };
    this.waitingFromWeb++;
    return work().finally(() => this.waitingFromWeb--);
  }

  /** `turn` tells this attempt from others in the queue for hashing. */
  private async check(credentials: Credentials, turn: unknown, mayRegister: boolean): Promise<Checked> {
    const { account, password } = credentials;
    if (this.isThrottled(credentials)) return this.holdBack();
    if (!isAccountName(account)) return this.refuse(credentials, `an account name is ${ACCOUNT_NAME_RULE}`);
    if (!isPassword(password)) return this.refuse(credentials, `a password is ${PASSWORD_RULE}`);
    const outcome = await this.hashing.run(turn, () => this.verify(credentials, mayRegister));
    return outcome ?? { ok: false, reason: 'cancelled' };
  }

  private async register(credentials: Credentials): Promise<Registered> {
    const { account, address, password } = credentials;
    const { log, settings, store } = this.options;
    if (this.attempts.isHeldBack(address)) return this.holdBack();
    if (!isAccountName(account)) return { ok: false, reason: 'bad-name' };
    if (!isPassword(password)) return { ok: false, reason: 'bad-password' };
    this.countAttempt(address);
    if (findAccount(store, account)) return { ok: false, reason: 'name-taken' };
    const passwordHash = await this.hashing.run(credentials, () =>
      hashPassword(password, settings['auth.argon2_memory_kib']),
    );
    if (!passwordHash || this.isClosed || !(await createAccount(store, account, passwordHash)))
      return { ok: false, reason: 'name-taken' };
    log.info({ account, address }, 'account registered');
    return { ok: true };
  }

  private async verify(credentials: Credentials, mayRegister: boolean): Promise<Checked> {
    const { account: name, password } = credentials;
    const { log, settings, store } = this.options;
    // Again, or guesses that queued together would all be tried.
    if (this.isThrottled(credentials)) return this.holdBack();
    if (!this.isClosed && !findAccount(store, name)) {
      // Hashed even when it will not be stored, so that timing does not tell which accounts exist.
      const passwordHash = await hashPassword(password, settings['auth.argon2_memory_kib']);
      if (mayRegister && !this.isClosed && (await createAccount(store, name, passwordHash))) {
        log.info({ account: name }, 'account registered');
        return { ok: true, account: name };
      }
    }
    const account = this.isClosed ? undefined : findAccount(store, name);
    if (!account || !(await verifyPassword(account.passwordHash, password))) return this.refuse(credentials);
    this.guesses.forgive(guessKeyOf(credentials));
    return this.admit(account.name);
  }

  private admit(account: string): Checked {
    const ban = findBan(this.options.store, account);
    if (ban) this.options.log.info({ account, reason: describeBan(ban) }, 'sign-in refused');
    return ban ? { ok: false, reason: 'banned' } : { ok: true, account };
  }

  private refuse(credentials: Credentials, reason?: string): Checked {
    const { account, address } = credentials;
    this.guesses.count(guessKeyOf(credentials));
    this.countAttempt(address);
    // A name that breaks the rule may be a password typed in the wrong box.
    this.options.log.info(
      { account: isAccountName(account) ? account : undefined, address, reason },
      'sign-in refused',
    );
    return { ok: false, reason: 'wrong-credentials' };
  }

  private holdBack(): { ok: false; reason: 'throttled' } {
    this.options.limitHits.failed_sign_ins++;
    return { ok: false, reason: 'throttled' };
  }

  private isThrottled(credentials: Credentials): boolean {
    return this.guesses.isHeldBack(guessKeyOf(credentials)) || this.attempts.isHeldBack(credentials.address);
  }

  private countAttempt(address: string): void {
    if (!isLenientWith(address, this.options.settings)) this.attempts.count(address);
  }
}

function guessKeyOf({ account, address }: Credentials): string {
  return `${address} ${isAccountName(account) ? accountKey(account) : ''}`;
}
