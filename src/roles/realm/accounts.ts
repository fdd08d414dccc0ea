import { networkOf, UNKNOWN_ADDRESS } from '../../base/addresses.ts';
import type { AccountRecord } from './store/records.ts';
import type { Store } from './store/store.ts';

const MAX_KNOWN_NETWORKS = 8;

export const isAccountName = (name: string): boolean => /^[\w.-]{3,48}$/.test(name);
export const isPassword = (password: string): boolean => /^[ -~]{8,64}$/.test(password);

export const accountKey = (name: string): string => name.toLowerCase();

/** Always reads the store, so a change made by the command line counts at once. */
export function findAccount(store: Store, name: string): AccountRecord | undefined {
  return isAccountName(name) ? store.accounts.get(accountKey(name)) : undefined;
}

export const gmLevelOf = (store: Store, name: string): number => findAccount(store, name)?.gmLevel ?? 0;

export function listAccounts(store: Store): AccountRecord[] {
  return [...store.accounts.getRange()].map(({ value }) => value);
}

export type Access = Partial<Omit<AccountRecord, 'name' | 'createdAt' | 'characterIds'>>;

/** Returns false if the name is taken. */
export function createAccount(store: Store, name: string, passwordHash: string, access: Access = {}): Promise<boolean> {
  return store.transaction(() => {
    if (findAccount(store, name)) return false;
    const createdAt = new Date(store.now()).toISOString();
    store.accounts.putSync(accountKey(name), {
      name,
      passwordHash,
      gmLevel: 0,
      createdAt,
      characterIds: [],
      ...access,
    });
    if (access.gmLevel) store.next('access');
    return true;
  });
}

/** Returns false if there is no such account. A running shard watches the sequence, and acts on the change. */
export function changeAccount(store: Store, name: string, changes: Access): Promise<boolean> {
  return store.transaction(() => {
    const account = findAccount(store, name);
    if (account) putAccess(store, account, changes);
    store.next('access');
    return account !== undefined;
  });
}

/** Call it inside the store's `transaction`. */
export function putAccess(store: Store, account: AccountRecord, changes: Access): void {
  // Forget the trusted networks, since someone who knew the old password may have added theirs.
  const forgotten = changes.passwordHash === undefined ? {} : { knownNetworks: [] };
  // A link from before a promotion would let a moderator into a GM's account.
  const voided = (changes.passwordHash ?? changes.gmLevel) === undefined ? {} : { links: undefined };
  store.accounts.putSync(accountKey(account.name), { ...account, ...changes, ...forgotten, ...voided });
}

export async function rememberNetwork(store: Store, name: string, address: string): Promise<void> {
  const network = networkOf(address);
  if (address === UNKNOWN_ADDRESS || findAccount(store, name)?.knownNetworks?.includes(network)) return;
  await store.transaction(() => {
    const account = findAccount(store, name);
    const knownNetworks = [...new Set([...(account?.knownNetworks ?? []), network])].slice(-MAX_KNOWN_NETWORKS);
    if (account) store.accounts.putSync(accountKey(name), { ...account, knownNetworks });
  });
}

/** Does nothing if the password has changed since `known` was read. */
export async function markPasswordExposed(store: Store, known: AccountRecord): Promise<void> {
  if (known.isPasswordExposed) return;
  await store.transaction(() => {
    const account = findAccount(store, known.name);
    if (account?.passwordHash === known.passwordHash)
      store.accounts.putSync(accountKey(account.name), { ...account, isPasswordExposed: true });
  });
}
