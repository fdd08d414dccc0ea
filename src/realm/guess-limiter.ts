import { networkOf, UNKNOWN_ADDRESS } from '../messages/addresses.ts';
import type { Credentials } from '../messages/web.ts';
import { isLenientWith } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import { accountKey, isAccountName } from './accounts.ts';
import type { Source } from './hashing-queue.ts';
import { Throttle } from './throttle.ts';

/** These two multiply `limits.failed_sign_ins`. A network may be a household or a school. */
const NETWORK_FACTOR = 5;
const ACCOUNT_FACTOR = 2;
/** An account that is being guessed at takes one try this often from networks that it does not know. */
const SLOW_TRY_MS = 2_000;
const MAX_WAITING_PER_ACCOUNT = 4;
const MAX_KNOWN_PAIRS = 100_000;

export const sourceOf = ({ account, address }: Credentials): Source => ({
  network: networkOf(address),
  account: isAccountName(account) ? accountKey(account) : '',
});

export function pairOf(credentials: Credentials): string {
  const { network, account } = sourceOf(credentials);
  return `${network} ${account}`;
}

/** Refuses a network that keeps failing. An account is only slowed, so that no stranger can lock its owner out. */
export class GuessLimiter {
  private readonly settings: Settings;
  private readonly clock: () => number;
  private readonly byPair: Throttle;
  /** Failures and new accounts. */
  private readonly byNetwork: Throttle;
  private readonly byAccount: Throttle;
  /** Networks and accounts that have signed in together, latest last. */
  private readonly knownPairs = new Set<string>();
  /** By account. The newest try goes first, so that an owner does not wait behind a backlog of guesses. */
  private readonly slowed = new Map<string, { nextAtMs: number; readonly waiting: ((mayTry: boolean) => void)[] }>();

  constructor(settings: Settings, clock: () => number) {
    const failures = settings['limits.failed_sign_ins'];
    this.settings = settings;
    this.clock = clock;
    this.byPair = new Throttle(failures, clock);
    this.byNetwork = new Throttle(NETWORK_FACTOR * failures, clock);
    this.byAccount = new Throttle(ACCOUNT_FACTOR * failures, clock);
  }

  isNetworkRefused(address: string): boolean {
    return this.byNetwork.isHeldBack(networkOf(address));
  }

  /** An unknown address may be the owner's too. */
  isRefused(credentials: Credentials): boolean {
    const { address } = credentials;
    return (
      address !== UNKNOWN_ADDRESS && (this.byPair.isHeldBack(pairOf(credentials)) || this.isNetworkRefused(address))
    );
  }

  isSlowed(credentials: Credentials): boolean {
    return this.byAccount.isHeldBack(sourceOf(credentials).account) && !this.knownPairs.has(pairOf(credentials));
  }

  /** For a try that `isSlowed`. Resolves to false if newer ones crowd it out. */
  waitToTry(credentials: Credentials): Promise<boolean> {
    const { account } = sourceOf(credentials);
    const line = this.slowed.get(account) ?? { nextAtMs: 0, waiting: [] };
    this.slowed.set(account, line);
    if (line.waiting.length >= MAX_WAITING_PER_ACCOUNT) line.waiting.shift()?.(false);
    return new Promise((resolve) => line.waiting.push(resolve));
  }

  advance(): void {
    const nowMs = this.clock();
    for (const [account, line] of this.slowed) {
      if (nowMs < line.nextAtMs) continue;
      line.nextAtMs = nowMs + SLOW_TRY_MS;
      if (line.waiting.length === 0) this.slowed.delete(account);
      line.waiting.pop()?.(true);
    }
  }

  countAgainstNetwork(address: string): void {
    if (!isLenientWith(address, this.settings)) this.byNetwork.count(networkOf(address));
  }

  noteFailure(credentials: Credentials): void {
    this.byPair.count(pairOf(credentials));
    this.byAccount.count(sourceOf(credentials).account);
    this.countAgainstNetwork(credentials.address);
  }

  noteSuccess(credentials: Credentials): void {
    const { knownPairs } = this;
    const pair = pairOf(credentials);
    this.byPair.forgive(pair);
    knownPairs.delete(pair);
    if (credentials.address !== UNKNOWN_ADDRESS) knownPairs.add(pair);
    const [oldest] = knownPairs;
    if (knownPairs.size > MAX_KNOWN_PAIRS) knownPairs.delete(oldest);
  }
}
