// What staff are shown of an account's sign-ins, alike in a GM command and in the shell.
import { networkOf } from '../../../base/addresses.ts';
import { describeTerms, findBan, findMute } from '../bans.ts';
import { profilesOf } from '../roster.ts';
import type { AccountRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { accountsAt, MAX_SHARERS, type Retained, signInsOf } from './addresses.ts';

export interface Viewer {
  readonly store: Store;
  readonly settings: Retained;
  /** Accounts of a higher level are left out, or the viewer would learn their addresses. */
  readonly gmLevel: number;
}

export interface NetworkReport {
  readonly network: string;
  readonly accounts: readonly { readonly name: string; readonly at: string; readonly isBanned: boolean }[];
  readonly hasMore: boolean;
}

export interface AccountReport extends Pick<AccountRecord, 'name' | 'gmLevel' | 'createdAt'> {
  readonly characters: readonly string[];
  readonly lastSignIn: { readonly at: string; readonly via: string } | null;
  /** Latest first. `shared` lists the other accounts. */
  readonly addresses: readonly {
    readonly address: string;
    readonly at: string;
    readonly via: string;
    readonly shared: NetworkReport;
  }[];
}

export const isoOf = (unixMs: number): string => new Date(unixMs).toISOString();
const minuteOf = (iso: string): string => `${iso.slice(0, 16).replace('T', ' ')} UTC`;

export function reportOnNetwork({ gmLevel, settings, store }: Viewer, network: string, except?: string): NetworkReport {
  const { found, hasMore } = accountsAt(store, settings, network);
  const accounts = found
    .filter((sharer) => sharer.gmLevel <= gmLevel && sharer.account !== except)
    .map(({ account, at }) => ({ name: account, at: isoOf(at), isBanned: findBan(store, account) !== undefined }));
  return { network, accounts, hasMore };
}

export function reportOnAccount(viewer: Viewer, { createdAt, gmLevel, name }: AccountRecord): AccountReport {
  const signIns = signInsOf(viewer.store, viewer.settings, name);
  return {
    name,
    gmLevel,
    createdAt,
    characters: profilesOf(viewer.store, name).map((profile) => profile.name),
    lastSignIn: signIns ? { at: isoOf(signIns.last.at), via: signIns.last.via } : null,
    addresses: (signIns?.addresses ?? []).map(({ address, at, via }) => {
      return { address, at: isoOf(at), via, shared: reportOnNetwork(viewer, networkOf(address), name) };
    }),
  };
}

const nameOf = ({ isBanned, name }: NetworkReport['accounts'][number]): string =>
  isBanned ? `${name} (banned)` : name;

export function describeNetwork({ accounts, hasMore, network }: NetworkReport): string[] {
  if (accounts.length === 0 && !hasMore) return [`No account has a recorded sign-in from ${network}.`];
  return [
    `Accounts that have signed in from ${network}:`,
    ...accounts.map((account) => `${nameOf(account)}, last on ${minuteOf(account.at)}`),
    ...(hasMore ? [`There are more than these first ${MAX_SHARERS}.`] : []),
  ];
}

export function describeAccount(store: Store, report: AccountReport): string[] {
  const { addresses, characters, createdAt, gmLevel, lastSignIn, name } = report;
  const [ban, mute] = [findBan(store, name), findMute(store, name)];
  return [
    `Account ${name}, GM level ${gmLevel}, created ${minuteOf(createdAt)}.`,
    `Characters: ${characters.join(', ') || 'none'}.`,
    ...(ban ? [`Banned ${describeTerms(ban, store.now())}`] : []),
    ...(mute ? [`Muted ${describeTerms(mute, store.now())}`] : []),
    lastSignIn ? `Last sign-in: ${minuteOf(lastSignIn.at)} (${lastSignIn.via}).` : 'No sign-in is recorded.',
    ...addresses.map(({ address, at, shared, via }) => {
      const others = [...shared.accounts.map(nameOf), ...(shared.hasMore ? ['and more'] : [])];
      return `${address}, last on ${minuteOf(at)} (${via})${others.length > 0 ? `; shared with ${others.join(', ')}` : ''}`;
    }),
  ];
}
