import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import { networkOf, UNKNOWN_ADDRESS } from '../../../base/addresses.ts';
import type { LimitHits } from '../../../contracts/limits.ts';
import type { Outcome, Principal } from '../../../contracts/realm.ts';
import { ACCOUNT_NAME_RULE, type Credentials, PASSWORD_RULE } from '../../../contracts/web.ts';
import { isLenientWith, isLocalShard } from '../../../settings/resolve.ts';
import type { Settings } from '../../../settings/schema.ts';
import {
  type Access,
  createAccount,
  findAccount,
  isAccountName,
  isPassword,
  markPasswordExposed,
  putAccess,
  rememberNetwork,
} from '../accounts.ts';
import { describeBan, findBan } from '../bans.ts';
import { PendingLimiter } from '../pending-limiter.ts';
import type { AccountRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { ExposedPasswords } from './exposures.ts';
import { GuessLimiter, pairOf, sourceOf } from './guess-limiter.ts';
import { HashingQueue } from './hashing-queue.ts';
import { changesForPassword, hashPassword, verifyPassword } from './passwords.ts';
import { isRevoked, principalOf } from './sessions.ts';
import { newWireKey, Tickets } from './tickets.ts';

/** Web sign-ins need these caps because one HTTP connection can have many pending. A game connection has only one. */
const MAX_WAITING_FORMS = { perPair: 32, perNetwork: 500, inAll: 20_000 };
const PASS_BYTES = 24;

export interface AuthenticatorOptions {
  readonly store: Store;
  readonly limitHits: LimitHits;
  readonly settings: Settings;
  readonly log: Logger;
  readonly clock: () => number;
}

type Checked = Outcome<{ principal: Principal }, 'wrong-credentials' | 'banned' | 'throttled' | 'cancelled'>;
type Registered = Outcome<{ principal: Principal }, 'bad-name' | 'bad-password' | 'name-taken' | 'throttled'>;

/** One sign-in attempt. */
interface Attempt extends Credentials {
  /** The id of the game connection. Absent for a web form. */
  readonly connection?: number;
  /** True once the attempt has passed the slow queue of an account whose password is being guessed. */
  readonly hasWaited?: boolean;
}

/** Checks passwords and creates accounts, for both game clients and the website. */
export class Authenticator {
  isClosed = false;
  readonly guesses: GuessLimiter;
  private readonly options: AuthenticatorOptions;
  private readonly hashing = new HashingQueue();
  private readonly exposedPasswords: ExposedPasswords;
  private readonly passes: Tickets<{ account: string; name: string; principal: Principal }, string>;
  private readonly keys: Tickets<{ account: string; name: string; principal: Principal }>;
  private readonly waitingForms = new PendingLimiter(MAX_WAITING_FORMS.inAll);

  constructor(options: AuthenticatorOptions) {
    const { clock, settings } = options;
    this.options = options;
    this.guesses = new GuessLimiter(settings, clock);
    this.exposedPasswords = new ExposedPasswords(options.store, this.hashing, () => this.isClosed);
    this.keys = new Tickets(options, newWireKey);
    this.passes = new Tickets(options, () => randomBytes(PASS_BYTES).toString('hex'));
  }

  issuePass(principal: Principal): string {
    return this.passes.issue({ account: principal.account, name: principal.account, principal });
  }

  issueKey(principal: Principal): number {
    return this.keys.issue({ account: principal.account, name: '', principal });
  }

  /** A key is short enough to guess, so wrong ones count against the address. */
  redeemKey(key: number, address: string): Principal | undefined {
    if (this.guesses.isNetworkRefused(address)) return void this.refuseThrottled();
    const holder = this.keys.redeem(key, '');
    if (!holder) this.guesses.countAgainstNetwork(address);
    return holder && this.admit(holder.principal).ok ? holder.principal : undefined;
  }

  /** A game client may also use a single-use pass or a game password, or register an unknown account. */
  async checkAtGame(credentials: Credentials, connection: number): Promise<Checked> {
    const holder = this.passes.redeem(credentials.password, credentials.account);
    if (holder) return this.admit(holder.principal);
    const outcome = await this.check({ ...credentials, connection });
    if (!outcome.ok && (outcome.reason === 'throttled' || outcome.reason === 'cancelled'))
      this.noteUnchecked({ ...credentials, connection });
    return outcome;
  }

  /** Checks whether an attempt that was refused without verification has exposed a GM's password. */
  noteUnchecked(attempt: Attempt): void {
    if (!this.isClosed && this.isInterceptable(attempt)) void this.exposedPasswords.check(attempt);
  }

  checkAtWeb({ account, password, address }: Credentials): Promise<Checked> {
    const attempt = { account, password, address };
    return this.fromWeb(attempt, () => this.check(attempt));
  }

  registerAtWeb(credentials: Credentials): Promise<Registered> {
    return this.fromWeb(credentials, () => this.register(credentials));
  }

  /** `findHolder` returns the account while the right to set its password lasts. It is asked again in the transaction. */
  setPassword(
    credentials: Credentials,
    findHolder: () => AccountRecord | undefined,
  ): Promise<Outcome<{ principal: Principal }, 'bad-password' | 'closed' | 'throttled'>> {
    const { store } = this.options;
    const { password } = credentials;
    return this.fromWeb(credentials, async () => {
      if (!isPassword(password)) return { ok: false, reason: 'bad-password' } as const;
      const prepare = async (): Promise<Access | undefined> => {
        const account = this.isClosed ? undefined : findHolder();
        return account && changesForPassword(account, password, await this.hash(password));
      };
      const changes = await this.hashing.run(credentials, prepare, sourceOf(credentials));
      const apply = (): Principal | undefined => {
        const account = findHolder();
        if (!account || !changes) return undefined;
        putAccess(store, account, changes);
        return principalOf({ ...account, ...changes });
      };
      const principal = this.isClosed ? undefined : await store.transaction(apply);
      if (!principal) return { ok: false, reason: 'closed' } as const;
      this.guesses.noteSuccess(credentials);
      return { ok: true, principal } as const;
    });
  }

  cancel(connection: number): void {
    this.hashing.cancel(connection);
  }

  private async fromWeb<Result>(
    credentials: Credentials,
    work: () => Promise<Result>,
  ): Promise<Result | { ok: false; reason: 'throttled' }> {
    const limits: [string, number][] = [
      [pairOf(credentials), MAX_WAITING_FORMS.perPair],
      [sourceOf(credentials).network, MAX_WAITING_FORMS.perNetwork],
    ];
    return this.waitingForms.tryRun(limits, work) ?? this.refuseThrottled();
  }

  private async check(attempt: Attempt): Promise<Checked> {
    const { account, connection, password } = attempt;
    if (this.guesses.isRefused(attempt)) return this.refuseThrottled();
    if (!isAccountName(account)) return this.refuse(attempt, `an account name is ${ACCOUNT_NAME_RULE}`);
    if (!isPassword(password)) return this.refuse(attempt, `a password is ${PASSWORD_RULE}`);
    const outcome = await this.hashing.run(connection ?? attempt, () => this.verify(attempt), sourceOf(attempt));
    if (outcome === 'slowed')
      return (await this.guesses.waitToTry(attempt))
        ? this.check({ ...attempt, hasWaited: true })
        : this.refuseThrottled();
    if (outcome?.ok && !this.isClosed && this.keepsAddresses)
      await rememberNetwork(this.options.store, account, attempt.address);
    return outcome ?? { ok: false, reason: 'cancelled' };
  }

  private async register(credentials: Credentials): Promise<Registered> {
    const { account, address, password } = credentials;
    if (this.guesses.isNetworkRefused(address)) return this.refuseThrottled();
    if (!isAccountName(account)) return { ok: false, reason: 'bad-name' };
    if (!isPassword(password)) return { ok: false, reason: 'bad-password' };
    this.guesses.countAgainstNetwork(address);
    if (findAccount(this.options.store, account)) return { ok: false, reason: 'name-taken' };
    const passwordHash = await this.hashing.run(credentials, () => this.hash(password), sourceOf(credentials));
    const principal = passwordHash && (await this.create(credentials, passwordHash));
    return principal ? { ok: true, principal } : { ok: false, reason: 'name-taken' };
  }

  private async verify(attempt: Attempt): Promise<Checked | 'slowed'> {
    const { account: name, address, connection, password } = attempt;
    const { store } = this.options;
    // Check again after queueing, or guesses that were queued together would all be tried.
    if (this.guesses.isRefused(attempt)) return this.refuseThrottled();
    if (!attempt.hasWaited && this.guesses.isSlowed(attempt, findAccount(store, name)?.knownNetworks)) return 'slowed';
    if (!this.isClosed && !findAccount(store, name)) {
      // Hashed even when it will not be stored, so that timing does not tell which accounts exist.
      const passwordHash = await this.hash(password);
      const principal = this.mayRegister(attempt) ? await this.create(attempt, passwordHash) : undefined;
      if (principal) this.guesses.countAgainstNetwork(address);
      if (principal) return { ok: true, principal };
    }
    const account = this.isClosed ? undefined : findAccount(store, name);
    if (!account) return this.refuse(attempt);
    const isGamePassword = connection !== undefined && (await verifyPassword(account.gamePasswordHash, password));
    if (!isGamePassword && !(await verifyPassword(account.passwordHash, password))) return this.refuse(attempt);
    if (this.isClosed) return { ok: false, reason: 'cancelled' };
    this.guesses.noteSuccess(attempt);
    if (!isGamePassword && this.isInterceptable(attempt)) await markPasswordExposed(store, account);
    return this.admit(principalOf(account, isGamePassword));
  }

  /** A local-only shard does not auto-register clients that arrive through a proxy. */
  private mayRegister({ address, connection }: Attempt): boolean {
    const { settings } = this.options;
    const isExpected = !isLocalShard(settings) || isLenientWith(address, settings);
    return connection !== undefined && settings['auth.auto_register'] && isExpected;
  }

  /** Whether an eavesdropper could read the password. AuPacket's cipher hides nothing from someone who sees the handshake. */
  private isInterceptable({ address, connection }: Attempt): boolean {
    return connection !== undefined && !isLenientWith(address, this.options.settings);
  }

  private get keepsAddresses(): boolean {
    return this.options.settings['auth.address_days'] > 0;
  }

  private hash(password: string): Promise<string> {
    return hashPassword(password, this.options.settings['auth.argon2_memory_kib']);
  }

  private async create(attempt: Attempt, passwordHash: string): Promise<Principal | undefined> {
    const { account: name, address } = attempt;
    const { log, store } = this.options;
    const extras = {
      knownNetworks: address === UNKNOWN_ADDRESS || !this.keepsAddresses ? [] : [networkOf(address)],
      ...(this.isInterceptable(attempt) && { isPasswordExposed: true }),
    };
    // A deleted account's ban stays on its name.
    if (this.isClosed || findBan(store, name) || !(await createAccount(store, name, passwordHash, extras)))
      return undefined;
    this.guesses.noteSuccess(attempt);
    log.info({ account: name, address }, 'account registered');
    return principalOf({ name, passwordHash });
  }

  private admit(principal: Principal): Checked {
    const { log, store } = this.options;
    const ban = findBan(store, principal.account);
    if (ban) log.info({ account: principal.account, reason: describeBan(ban) }, 'sign-in refused');
    if (ban) return { ok: false, reason: 'banned' };
    return isRevoked(store, principal) ? { ok: false, reason: 'wrong-credentials' } : { ok: true, principal };
  }

  private refuse(credentials: Credentials, reason?: string): Checked {
    const { account, address } = credentials;
    this.guesses.noteFailure(credentials);
    // A name that no account has may be a password typed in the wrong box.
    const isKnown = isAccountName(account) && !this.isClosed && findAccount(this.options.store, account);
    this.options.log.info({ account: isKnown ? account : undefined, address, reason }, 'sign-in refused');
    return { ok: false, reason: 'wrong-credentials' };
  }

  private refuseThrottled(): { ok: false; reason: 'throttled' } {
    this.options.limitHits.failed_sign_ins++;
    return { ok: false, reason: 'throttled' };
  }
}
