// Bans and mutes, in the store. The command line writes them too.
import type { Database } from 'lmdb';
import { UserError } from '../messages/errors.ts';
import { accountKey, findAccount } from './accounts.ts';
import type { AccountSanction, AddressBan, Store, Terms } from './store/store.ts';

/** Every gateway holds them all, and looks through the ranges for each new connection. */
const MOST_ADDRESS_BANS = 10_000;

export interface Sentence {
  /** Absent for good. */
  readonly minutes?: number;
  readonly reason?: string;
  /** Unix milliseconds. */
  readonly from?: number;
}

export const msLeftOf = ({ until }: Terms, now = Date.now()): number =>
  until === undefined ? Number.POSITIVE_INFINITY : Math.max(0, Date.parse(until) - now);

const inForce = <Found extends Terms>(terms: Found | undefined, now?: number): Found | undefined =>
  terms && msLeftOf(terms, now) > 0 ? terms : undefined;

const allInForce = <Found extends Terms>(records: Database<Found, string>): Found[] =>
  [...records.getRange()].flatMap(({ value }) => inForce(value) ?? []);

export const findBan = (store: Store, account: string): AccountSanction | undefined =>
  inForce(store.bans.get(accountKey(account)));

export const findMute = (store: Store, account: string, now?: number): AccountSanction | undefined =>
  inForce(store.mutes.get(accountKey(account)), now);

export const listBans = (store: Store): AccountSanction[] => allInForce(store.bans);
export const listAddressBans = (store: Store): AddressBan[] => allInForce(store.addressBans);

export function describeTerms({ until, reason }: Terms): string {
  return `${until ? `until ${until}` : 'for good'}${reason ? `: ${reason}` : ''}`;
}

export const describeBan = (ban: Terms): string => `banned ${describeTerms(ban)}`;

function termsOf({ minutes, reason = '', from = Date.now() }: Sentence): Terms {
  return { reason, until: minutes === undefined ? undefined : new Date(from + minutes * 60_000).toISOString() };
}

/** A running shard watches the sequence, and not the records themselves. */
function announcing<Result>(store: Store, work: () => Result): Promise<Result> {
  return store.transaction(() => {
    store.next('ban');
    return work();
  });
}

/** Replaces any earlier one. Gives undefined if there is no such account. */
export function sanctionAccount(
  store: Store,
  kind: 'bans' | 'mutes',
  name: string,
  sentence: Sentence,
): Promise<AccountSanction | undefined> {
  return announcing(store, () => {
    const account = findAccount(store, name);
    const record = account && { account: account.name, ...termsOf(sentence) };
    if (record) store[kind].putSync(accountKey(name), record);
    return record;
  });
}

/** `address` is as `readAddressOrRange` gives it. */
export function banAddress(store: Store, address: string, sentence: Sentence): Promise<AddressBan> {
  return announcing(store, () => {
    const outdated = [...store.addressBans.getRange()].filter(({ key, value }) => key === address || !inForce(value));
    for (const { key } of outdated) store.addressBans.removeSync(key);
    if (store.addressBans.getCount() >= MOST_ADDRESS_BANS)
      throw new UserError(`${MOST_ADDRESS_BANS} addresses are banned already; lift some, or ban ranges`);
    const ban = { address, ...termsOf(sentence) };
    store.addressBans.putSync(address, ban);
    return ban;
  });
}

/** Gives false if none was in force on that account or address. */
export function lift(store: Store, kind: 'bans' | 'mutes' | 'addressBans', name: string): Promise<boolean> {
  return announcing(store, () => {
    const wasInForce = inForce<Terms>(store[kind].get(accountKey(name))) !== undefined;
    store[kind].removeSync(accountKey(name));
    return wasInForce;
  });
}
