// Reads the addresses that accounts have signed in from, and removes those older than `auth.address_days`.
import { networkOf } from '../../../base/addresses.ts';
import type { Settings } from '../../../settings/schema.ts';
import { accountKey } from '../accounts.ts';
import type { SignInRecord } from '../store/records.ts';
import { networksIn } from '../store/sign-ins.ts';
import type { Store } from '../store/store.ts';

const DAY_MS = 86_400_000;
/** A school or a mobile carrier may have thousands of accounts at one address. */
export const MAX_SHARERS = 50;

export type Retained = Pick<Settings, 'auth.address_days'>;

/** Without the addresses that are due for removal. One from a clock that was far ahead is due too. */
export function signInsOf(store: Store, settings: Retained, account: string): SignInRecord | undefined {
  const record = store.signIns.byAccount.get(accountKey(account));
  const isKept = ({ at }: { at: number }): boolean =>
    Math.abs(store.now() - at) < settings['auth.address_days'] * DAY_MS;
  return record && { last: record.last, addresses: record.addresses.filter(isKept) };
}

export interface Sharer {
  readonly account: string;
  readonly gmLevel: number;
  /** Its latest sign-in from the network, in Unix milliseconds. */
  readonly at: number;
}

/** The first `MAX_SHARERS` accounts, by name, that have signed in from a network as `networkOf` gives it. */
export function accountsAt(store: Store, settings: Retained, network: string): { found: Sharer[]; hasMore: boolean } {
  const keys = store.signIns.keysAt(network, MAX_SHARERS + 1);
  const found = keys.slice(0, MAX_SHARERS).flatMap((key) => {
    const account = store.accounts.get(key);
    const signIn = signInsOf(store, settings, key)?.addresses.find(({ address }) => networkOf(address) === network);
    return account && signIn ? [{ account: account.name, gmLevel: account.gmLevel, at: signIn.at }] : [];
  });
  return { found, hasMore: keys.length > MAX_SHARERS };
}

/** The writes that would remove an account's old addresses from every record that holds one. Run them in a transaction. */
export function removalsFor(store: Store, settings: Retained, key: string): (() => void)[] {
  const removals: (() => void)[] = [];
  const [account, kept] = [store.accounts.get(key), signInsOf(store, settings, key)];
  if (kept?.addresses.length !== store.signIns.byAccount.get(key)?.addresses.length)
    removals.push(() => store.signIns.put(key, kept));

  const networks = networksIn(kept);
  const knownNetworks = account?.knownNetworks?.filter((network) => networks.has(network));
  if (account && knownNetworks?.length !== account.knownNetworks?.length)
    removals.push(() => store.accounts.putSync(key, { ...account, knownNetworks }));

  for (const hash of store.sessionsOfAccount.get(key) ?? []) {
    const session = store.sessions.get(hash);
    if (session?.network !== undefined && Date.parse(session.until) <= store.now())
      removals.push(() => store.sessions.putSync(hash, { ...session, network: undefined }));
  }
  return removals;
}
