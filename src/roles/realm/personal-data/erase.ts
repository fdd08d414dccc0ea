// Deletes an account and all that leads to the person, but for a ban in force.
import { createHash } from 'node:crypto';
import type { CharacterRules } from '../../../contracts/characters.ts';
import type { LedgerEntry } from '../../../contracts/ledger.ts';
import { GOLD_TID } from '../../../tables/content.ts';
import { accountKey, findAccount } from '../accounts.ts';
import { describeBan, findBan } from '../bans.ts';
import { deletedCharacterIdsOf } from '../ledger/characters.ts';
import { profilesOf, removeCharacterSync } from '../roster.ts';
import type { AccountRecord, GuildRecord, MemberRecord } from '../store/records.ts';
import { ledBy } from '../store/social.ts';
import type { Store } from '../store/store.ts';

/** No character can have this name. */
export const NO_NAME = '(deleted)';
/** A few milliseconds' work, so that the tick's thread can do it. */
const PAGES_AT_ONCE = 10;
const HEIR_RANKS: readonly MemberRecord['rank'][] = ['deputy', 'member', 'leaving'];
/** These have their maker's level, found by name, so a later GM of that name would bring them back to life. */
const DELEGATED = ['tokens', 'schedules'] as const;

type ItemNames = Pick<CharacterRules, 'nameOfItem'>;

/** For when the tables are not loaded. */
export const ITEM_NUMBERS: ItemNames = { nameOfItem: (tid) => (tid === GOLD_TID ? 'Gold' : `Item ${tid}`) };

/** Recognises a deleted account in a backup, without holding its name. */
export const erasureKeyOf = ({ createdAt, name }: AccountRecord): string =>
  createHash('sha256')
    .update(`${accountKey(name)} ${createdAt}`)
    .digest('hex');

/** The guilds that the account leads, each with its longest-serving member of the highest rank, if it has another. */
export function successionsOf(store: Store, { characterIds }: AccountRecord): { guild: GuildRecord; heir?: number }[] {
  return characterIds.flatMap((id) => {
    const guild = store.social.rankOf(id) === 'master' ? store.social.guildOf(id) : undefined;
    const [heir] = (guild?.members ?? [])
      .filter((member) => HEIR_RANKS.includes(member.rank) && !characterIds.includes(member.id))
      .sort((a, b) => HEIR_RANKS.indexOf(a.rank) - HEIR_RANKS.indexOf(b.rank) || a.joinedAt - b.joinedAt);
    return guild ? [{ guild, heir: heir?.id }] : [];
  });
}

export function describeErasure(store: Store, account: AccountRecord): string[] {
  const names = profilesOf(store, account.name).map(({ name }) => name);
  const ban = findBan(store, account.name);
  const delegated = DELEGATED.flatMap((kind) => {
    const own = (store.getMeta(kind) ?? [])
      .filter(({ maker }) => accountKey(maker) === accountKey(account.name))
      .map(({ name }) => name);
    return own.length > 0 ? `Its ${kind} would be removed: ${own.join(', ')}.` : [];
  });
  return [
    `This would delete the account ${account.name} for good, with its sessions, addresses and characters: ${names.join(', ') || 'none'}.`,
    ...successionsOf(store, account).map(({ guild, heir }) =>
      heir === undefined
        ? `The guild ${guild.name} would be disbanded.`
        : `${store.profiles.get(heir)?.name} would become the master of ${guild.name}.`,
    ),
    ...delegated,
    ...(ban ? [`The name would stay ${describeBan(ban, store.now())}`] : []),
  ];
}

/** Call it inside the store's `transaction`, with the account offline. `anonymiseLedger` does the rest. */
export function eraseAccount(store: Store, name: string, rules: ItemNames): void {
  const [account, key] = [findAccount(store, name), accountKey(name)];
  if (!account) return;
  const ids = [...account.characterIds, ...deletedCharacterIdsOf(store, name)];
  for (const { guild, heir } of successionsOf(store, account))
    store.social.putGuild(heir === undefined ? { ...guild, members: [] } : ledBy(guild, heir));
  for (const profile of profilesOf(store, name)) removeCharacterSync(store, profile, rules);
  for (const hash of store.sessionsOfAccount.get(key) ?? []) store.sessions.removeSync(hash);
  store.sessionsOfAccount.removeSync(key);
  store.signIns.put(key, undefined);
  store.mutes.removeSync(key);
  if (!findBan(store, name)) store.bans.removeSync(key);
  for (const kind of DELEGATED) {
    const all = store.getMeta(kind) ?? [];
    const others = all.filter(({ maker }) => accountKey(maker) !== key);
    if (others.length < all.length) store.putMetaSync(kind, others as typeof all);
  }
  store.accounts.removeSync(key);
  store.erasures.putSync(erasureKeyOf(account), store.now());
  store.putMetaSync('erasing', [...new Set([...(store.getMeta('erasing') ?? []), ...ids])]);
  if (account.gmLevel > 0) store.next('access');
}

/** Takes a deleted account's names out of a few more pages of the ledger. Resolves to true while there is more to do. */
export function anonymiseLedger(store: Store): Promise<boolean> {
  return store.transaction(() => {
    const [id, ...others] = store.getMeta('erasing') ?? [];
    if (id === undefined) return false;
    const isDone = store.ledger.forget(id, (entry) => withoutNames(entry, id), PAGES_AT_ONCE);
    if (isDone) store.putMetaSync('erasing', others);
    return !isDone || others.length > 0;
  });
}

/** Ids and amounts stay, so that every balance still adds up. */
function withoutNames(entry: LedgerEntry, id: number): LedgerEntry {
  if (entry.characterId !== id) return entry.otherId === id ? { ...entry, other: NO_NAME } : entry;
  const other = entry.cause === 'renamed' ? NO_NAME : entry.other;
  return { ...entry, character: NO_NAME, account: undefined, deleted: undefined, other };
}
