import type { AccountRecord, Store } from './store/store.ts';

export const isAccountName = (name: string): boolean => /^[\w.-]{3,48}$/.test(name);
export const isPassword = (password: string): boolean => /^[ -~]{8,64}$/.test(password);

export const accountKey = (name: string): string => name.toLowerCase();

/** Always reads the store, so a change made by the command line counts at once. */
export function findAccount(store: Store, name: string): AccountRecord | undefined {
  return isAccountName(name) ? store.accounts.get(accountKey(name)) : undefined;
}

export function listAccounts(store: Store): AccountRecord[] {
  return [...store.accounts.getRange()].map(({ value }) => value);
}

type Access = Partial<Pick<AccountRecord, 'passwordHash' | 'gamePasswordHash' | 'isPasswordExposed' | 'gmLevel'>>;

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
    if (account) store.accounts.putSync(accountKey(name), { ...account, ...changes });
    store.next('access');
    return account !== undefined;
  });
}

/** Unless the password has changed since `known` was read. */
export async function markPasswordExposed(store: Store, known: AccountRecord): Promise<void> {
  if (known.isPasswordExposed) return;
  await store.transaction(() => {
    const account = findAccount(store, known.name);
    if (account?.passwordHash === known.passwordHash)
      store.accounts.putSync(accountKey(account.name), { ...account, isPasswordExposed: true });
  });
}
