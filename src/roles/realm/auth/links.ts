// Links that staff hand to an account's owner. An account has one of each kind, and only its key's hash is stored.
import { randomBytes } from 'node:crypto';
import type { AccountLink, LinkKind } from '../../../contracts/web.ts';
import type { Settings } from '../../../settings/schema.ts';
import { accountKey, findAccount } from '../accounts.ts';
import { describeMinutes } from '../bans.ts';
import type { AccountRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { sha256 } from './sessions.ts';

const KEY_BYTES = 24;

export interface IssuedLink {
  readonly url: string;
  /** An ISO time. */
  readonly until: string;
}

/** Replaces the account's link of that kind. `mayIssue` sees the account as it is in the transaction, and may throw. */
export function issueLink(
  { settings, site, store }: { store: Store; settings: Settings; site: string },
  kind: LinkKind,
  name: string,
  mayIssue?: (account: AccountRecord) => void,
): Promise<IssuedLink | undefined> {
  const key = randomBytes(KEY_BYTES).toString('hex');
  const until = new Date(store.now() + settings['auth.link_minutes'] * 60_000).toISOString();
  return store.transaction(() => {
    const account = findAccount(store, name);
    if (!account) return undefined;
    mayIssue?.(account);
    const links = { ...account.links, [kind]: { hash: sha256(key), until } };
    store.accounts.putSync(accountKey(name), { ...account, links });
    return { url: `${site}/${kind}/${account.name}/${key}`, until };
  });
}

/** The account that a link opens, while the link is valid. */
export function holderOfLink(store: Store, { account: name, key, kind }: AccountLink): AccountRecord | undefined {
  const account = findAccount(store, name);
  const link = account?.links?.[kind];
  return link?.hash === sha256(key) && Date.parse(link.until) > store.now() ? account : undefined;
}

export function describeLink(kind: LinkKind, name: string, { url }: IssuedLink, settings: Settings): string[] {
  const power = kind === 'reset' ? 'set the password of' : 'download the data of';
  const term = describeMinutes(settings['auth.link_minutes']);
  return [`Whoever has this link can ${power} ${name}${kind === 'reset' ? ', once,' : ''} within ${term}:`, url];
}
