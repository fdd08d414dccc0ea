import { networkOf, UNKNOWN_ADDRESS } from '../../../base/addresses.ts';
import type { Credentials } from '../../../contracts/web.ts';
import { isLenientWith } from '../../../settings/resolve.ts';
import type { Settings } from '../../../settings/schema.ts';
import { accountKey, isAccountName } from '../accounts.ts';
import type { Source } from './hashing-queue.ts';
import { SlowQueue } from './slow-queue.ts';
import { Throttle } from './throttle.ts';

/** These two multiply `limits.failed_sign_ins`. A network may be a household or a school. */
const NETWORK_FACTOR = 5;
const ACCOUNT_FACTOR = 2;

export const sourceOf = ({ account, address }: Credentials): Source => ({
  network: networkOf(address),
  account: isAccountName(account) ? accountKey(account) : '',
});

export function pairOf(credentials: Credentials): string {
  const { network, account } = sourceOf(credentials);
  return `${network} ${account}`;
}

/** Blocks a network that keeps failing. An account is only slowed, so that nobody can lock its owner out. */
export class GuessLimiter {
  private readonly settings: Settings;
  private readonly clock: () => number;
  private readonly byPair: Throttle;
  /** Counts failed sign-ins and new accounts. */
  private readonly byNetwork: Throttle;
  private readonly byAccount: Throttle;
  /** By account. */
  private readonly slowed = new Map<string, SlowQueue>();

  constructor(settings: Settings, clock: () => number) {
    const failures = settings['limits.failed_sign_ins'];
    this.settings = settings;
    this.clock = clock;
    this.byPair = new Throttle(failures, clock);
    this.byNetwork = new Throttle(NETWORK_FACTOR * failures, clock);
    this.byAccount = new Throttle(ACCOUNT_FACTOR * failures, clock);
  }

  isNetworkRefused(address: string): boolean {
    return this.byNetwork.isBlocked(networkOf(address));
  }

  /** An unknown address is never refused, because the account's owner may share it. */
  isRefused(credentials: Credentials): boolean {
    const { address } = credentials;
    return (
      address !== UNKNOWN_ADDRESS && (this.byPair.isBlocked(pairOf(credentials)) || this.isNetworkRefused(address))
    );
  }

  isSlowed({ account, address }: Credentials, knownNetworks: readonly string[] = []): boolean {
    return this.byAccount.isBlocked(accountKey(account)) && !knownNetworks.includes(networkOf(address));
  }

  /** Queues an attempt for which `isSlowed` is true. Resolves to false if other attempts push it out of the queue. */
  waitToTry(credentials: Credentials): Promise<boolean> {
    const { account } = sourceOf(credentials);
    const queue = this.slowed.get(account) ?? new SlowQueue();
    this.slowed.set(account, queue);
    return queue.wait(credentials.address);
  }

  advance(): void {
    for (const [account, queue] of this.slowed) if (!queue.advance(this.clock())) this.slowed.delete(account);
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
    this.byPair.reset(pairOf(credentials));
  }
}
