// Bans and mutes, in the store. The command line writes them too.

import type { Database } from 'lmdb';
import { readAddressOrRange, readBanTarget } from '../../base/addresses.ts';
import { UserError } from '../../base/errors.ts';
import { plainText } from '../../base/text.ts';
import { accountKey, findAccount } from './accounts.ts';
import type { Terms } from './store/records.ts';
import type { AccountSanction, AddressBan, Store } from './store/store.ts';

/** Every gateway holds all address bans, and searches the ranges for each new connection. */
const MAX_ADDRESS_BANS = 10_000;

export interface SanctionRequest {
  /** Absent if permanent. */
  readonly minutes?: number;
  readonly reason?: string;
}

export const msLeftOf = ({ until }: Terms, now: number): number =>
  until === undefined ? Number.POSITIVE_INFINITY : Math.max(0, Date.parse(until) - now);

export const inForce = <Found extends Terms>(store: Store, terms: Found | undefined): Found | undefined =>
  terms && msLeftOf(terms, store.now()) > 0 ? terms : undefined;

const allInForce = <Found extends Terms>(store: Store, records: Database<Found, string>): Found[] =>
  [...records.getRange()].flatMap(({ value }) => inForce(store, value) ?? []);

export const findBan = (store: Store, account: string): AccountSanction | undefined =>
  inForce(store, store.bans.get(accountKey(account)));

export const findMute = (store: Store, account: string): AccountSanction | undefined =>
  inForce(store, store.mutes.get(accountKey(account)));

export const listBans = (store: Store): AccountSanction[] => allInForce(store, store.bans);
export const listAddressBans = (store: Store): AddressBan[] => allInForce(store, store.addressBans);

/** The two largest units, such as `3 days 4 h`. */
export function describeMinutes(total: number): string {
  if (total < 120) return `${total} min`;
  const [days, hours, minutes] = [Math.floor(total / 1_440), Math.floor(total / 60) % 24, total % 60];
  const parts = days > 0 ? [`${days} ${days > 1 ? 'days' : 'day'}`, `${hours} h`] : [`${hours} h`, `${minutes} min`];
  return parts.filter((part) => !part.startsWith('0')).join(' ');
}

/** The reader's time zone is unknown, so the time that is left comes first. */
export function describeTerms(terms: Terms, now = Date.now()): string {
  const { until, reason } = terms;
  const length = until
    ? `${describeMinutes(Math.max(1, Math.round(msLeftOf(terms, now) / 60_000)))}, until ${describeTime(until)}`
    : 'good';
  return `for ${length}${reason ? `: ${reason}` : ''}`;
}

/** Such as `1 Jan 2030 06:30 UTC`. */
const describeTime = (iso: string): string => new Date(iso).toUTCString().replace(/^\w+, 0?(.*):\d\d GMT$/, '$1 UTC');

export const describeBan = (ban: Terms, now?: number): string => `banned ${describeTerms(ban, now)}`;

/** Builds a sanction's terms. Throws if they would shorten `earlier`, which must be lifted explicitly first. */
function termsOf(
  store: Store,
  { minutes, reason = '' }: SanctionRequest,
  earlier: Terms | undefined,
  state: string,
): Terms {
  const now = store.now();
  const terms = {
    reason: plainText(reason),
    until: minutes === undefined ? undefined : new Date(now + minutes * 60_000).toISOString(),
  };
  if (earlier && msLeftOf(terms, now) < msLeftOf(earlier, now))
    throw new UserError(`${state} for longer already (${describeTerms(earlier, now)}); lift that first to shorten it`);
  return terms;
}

/** Runs `work` in a transaction that advances the `ban` sequence, which a running shard polls for changes. */
function withBanSequence<Result>(store: Store, work: () => Result): Promise<Result> {
  return store.transaction(() => {
    store.next('ban');
    return work();
  });
}

/** Replaces an existing sanction, unless that lasts longer. Returns undefined if there is no such account. */
export function sanctionAccount(
  store: Store,
  kind: 'bans' | 'mutes',
  name: string,
  request: SanctionRequest,
): Promise<AccountSanction | undefined> {
  return withBanSequence(store, () => {
    const account = findAccount(store, name);
    if (!account) return undefined;
    const state = `${account.name} is ${kind === 'bans' ? 'banned' : 'muted'}`;
    const record = { account: account.name, ...termsOf(store, request, store[kind].get(accountKey(name)), state) };
    store[kind].putSync(accountKey(name), record);
    return record;
  });
}

/** `address` is as `readBanTarget` returns it. */
export function banAddress(store: Store, address: string, request: SanctionRequest): Promise<AddressBan> {
  return withBanSequence(store, () => {
    const ban = { address, ...termsOf(store, request, store.addressBans.get(address), `${address} is banned`) };
    store.addressBans.removeSync(address);
    // Remove expired bans only when the list is full, so that a wrong clock at startup does not delete any.
    const isFull = store.addressBans.getCount() >= MAX_ADDRESS_BANS;
    for (const { key, value } of isFull ? [...store.addressBans.getRange()] : [])
      if (!inForce(store, value)) store.addressBans.removeSync(key);
    if (store.addressBans.getCount() >= MAX_ADDRESS_BANS)
      throw new UserError(`${MAX_ADDRESS_BANS} addresses are banned already; lift some, or ban ranges`);
    store.addressBans.putSync(address, ban);
    return ban;
  });
}

/** Lifts a sanction. Returns false if none was in force on that account or address. */
export function lift(store: Store, kind: 'bans' | 'mutes' | 'addressBans', name: string): Promise<boolean> {
  return withBanSequence(store, () => {
    const wasInForce = inForce<Terms>(store, store[kind].get(accountKey(name))) !== undefined;
    store[kind].removeSync(accountKey(name));
    return wasInForce;
  });
}

/** `text` is an address or a range. Lifts its own ban, or else that of its /64, and returns the address that was unbanned. */
export async function liftAddressBan(store: Store, text: string): Promise<string | undefined> {
  for (const address of new Set([readAddressOrRange(text), readBanTarget(text)]))
    if (address !== undefined && (await lift(store, 'addressBans', address))) return address;
  return undefined;
}
