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

/** Gives false if the name is taken. */
export function createAccount(store: Store, name: string, passwordHash: string, gmLevel = 0): Promise<boolean> {
  return store.transaction(() => {
    if (findAccount(store, name)) return false;
    store.accounts.putSync(accountKey(name), {
      name,
      passwordHash,
      gmLevel,
      createdAt: new Date().toISOString(),
      characterIds: [],
    });
    return true;
  });
}

/** Gives false if there is no such account. */
export function changeAccount(
  store: Store,
  name: string,
  changes: Partial<Pick<AccountRecord, 'passwordHash' | 'gmLevel'>>,
): Promise<boolean> {
  return store.transaction(() => {
    const account = findAccount(store, name);
    if (account) store.accounts.putSync(accountKey(name), { ...account, ...changes });
    return account !== undefined;
  });
}
