// Web sessions. Only a token's hash is stored.

import { createHash, randomBytes } from 'node:crypto';
import { networkOf } from '../../../base/addresses.ts';
import type { Principal } from '../../../contracts/realm.ts';
import { accountKey, findAccount } from '../accounts.ts';
import type { AccountRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';

const TOKEN_BYTES = 28;
/** Beyond this, an account's oldest session ends. */
const MAX_PER_ACCOUNT = 20;

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** A launcher and its game may reach `localhost` one by IPv4 and the other by IPv6. */
const bindingOf = (address: string): string => (address === '::1' ? '127.0.0.1' : networkOf(address));

type Passwords = Pick<AccountRecord, 'name' | 'passwordHash' | 'gamePasswordHash'>;

export function principalOf(account: Passwords, byGamePassword = false): Principal {
  const passwordMark = sha256(account.passwordHash + (byGamePassword ? account.gamePasswordHash : ''));
  return { account: account.name, passwordMark };
}

/** Whether a sign-in's password has changed or its session was ended. A session that merely expires disconnects nobody. */
export function isRevoked(store: Store, { account: name, passwordMark, session }: Principal): boolean {
  const account = findAccount(store, name);
  if (!account || (session !== undefined && !store.sessions.doesExist(session))) return true;
  return [false, true].every((byGamePassword) => principalOf(account, byGamePassword).passwordMark !== passwordMark);
}

/** Returns the new session's token. With `launcherAddress`, it is a launcher token bound to that address. */
export async function openSession(
  store: Store,
  { account, passwordMark }: Principal,
  hours: number,
  launcherAddress?: string,
): Promise<string> {
  const token = randomBytes(TOKEN_BYTES).toString('hex');
  const until = new Date(store.now() + hours * 3_600_000).toISOString();
  const launcher = launcherAddress === undefined ? {} : { isForLauncher: true, network: bindingOf(launcherAddress) };
  const key = accountKey(account);
  await store.transaction(() => {
    const earlier = (store.sessionsOfAccount.get(key) ?? []).filter((hash) => store.sessions.doesExist(hash));
    for (const hash of earlier.splice(0, earlier.length + 1 - MAX_PER_ACCOUNT)) store.sessions.removeSync(hash);
    store.sessions.putSync(sha256(token), { account, until, passwordMark, ...launcher });
    store.sessionsOfAccount.putSync(key, [...earlier, sha256(token)]);
  });
  return token;
}

export function hasMaxSessions(store: Store, account: string): boolean {
  return store.sessionsOfAccount.get(accountKey(account))?.length === MAX_PER_ACCOUNT;
}

/** Pass `launcherAddress` for a launcher token, which must match it. Omit it for a browser's token. */
export function findSession(store: Store, token: string, launcherAddress?: string): Principal | undefined {
  const session = sha256(token);
  const record = store.sessions.get(session);
  if (!record || Date.parse(record.until) <= store.now()) return undefined;
  const fits = launcherAddress === undefined ? !record.isForLauncher : record.network === bindingOf(launcherAddress);
  const principal = { account: record.account, passwordMark: record.passwordMark, session };
  return fits && !isRevoked(store, principal) ? principal : undefined;
}

/** Returns the account whose session it was, if any. */
export async function closeSession(store: Store, token: string): Promise<string | undefined> {
  const account = store.sessions.get(sha256(token))?.account;
  if (account !== undefined) await store.transaction(() => store.sessions.removeSync(sha256(token)));
  return account;
}
