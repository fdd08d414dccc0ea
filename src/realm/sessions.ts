// Who is signed in on the web. A token is only ever stored as its hash.
import { createHash, randomBytes } from 'node:crypto';
import { accountKey, findAccount } from './accounts.ts';
import type { AccountRecord, Store } from './store/store.ts';

const TOKEN_BYTES = 28;
/** Beyond this, an account's oldest session ends. */
const MOST_PER_ACCOUNT = 20;

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

export async function openSession(
  store: Store,
  account: AccountRecord,
  hours: number,
  isForLauncher?: boolean,
): Promise<string> {
  const token = randomBytes(TOKEN_BYTES).toString('hex');
  const until = new Date(Date.now() + hours * 3_600_000).toISOString();
  const key = accountKey(account.name);
  await store.transaction(() => {
    const earlier = store.sessionsOfAccount.get(key) ?? [];
    const kept = earlier
      .filter((hash) => Date.parse(store.sessions.get(hash)?.until ?? '') > Date.now())
      .slice(1 - MOST_PER_ACCOUNT);
    for (const hash of earlier) if (!kept.includes(hash)) store.sessions.removeSync(hash);
    const passwordMark = sha256(account.passwordHash);
    store.sessions.putSync(sha256(token), { account: account.name, until, passwordMark, isForLauncher });
    store.sessionsOfAccount.putSync(key, [...kept, sha256(token)]);
  });
  return token;
}

export function accountOfSession(store: Store, token: string, at: 'web' | 'game'): AccountRecord | undefined {
  const session = store.sessions.get(sha256(token));
  if (session?.isForLauncher && at === 'web') return undefined;
  const account = session && Date.parse(session.until) > Date.now() ? findAccount(store, session.account) : undefined;
  return account && sha256(account.passwordHash) === session?.passwordMark ? account : undefined;
}

export async function closeSession(store: Store, token: string): Promise<void> {
  if (store.sessions.doesExist(sha256(token))) await store.transaction(() => store.sessions.removeSync(sha256(token)));
}
