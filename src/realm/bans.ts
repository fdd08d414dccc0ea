import { accountKey, findAccount } from './accounts.ts';
import type { BanRecord, Store } from './store/store.ts';

const isInForce = ({ until }: BanRecord): boolean => until === undefined || Date.parse(until) > Date.now();

export function findBan(store: Store, account: string): BanRecord | undefined {
  const ban = store.bans.get(accountKey(account));
  return ban && isInForce(ban) ? ban : undefined;
}

export function listBans(store: Store): BanRecord[] {
  return [...store.bans.getRange()].map(({ value }) => value).filter(isInForce);
}

export function describeBan({ until, reason }: BanRecord): string {
  return `banned ${until ? `until ${until}` : 'for good'}${reason ? `: ${reason}` : ''}`;
}

/** Replaces any earlier ban. Gives undefined if there is no such account. */
export function banAccount(
  store: Store,
  name: string,
  { minutes, reason = '' }: { minutes?: number; reason?: string },
): Promise<BanRecord | undefined> {
  const until = minutes === undefined ? undefined : new Date(Date.now() + minutes * 60_000).toISOString();
  return store.transaction(() => {
    const account = findAccount(store, name);
    if (!account) return undefined;
    const ban = { account: account.name, reason, until };
    store.bans.putSync(accountKey(name), ban);
    // A running shard watches this number, and not the bans themselves.
    store.next('ban');
    return ban;
  });
}

/** Gives false if the account was not banned. */
export function unbanAccount(store: Store, name: string): Promise<boolean> {
  return store.transaction(() => {
    const wasBanned = findBan(store, name) !== undefined;
    store.bans.removeSync(accountKey(name));
    return wasBanned;
  });
}
