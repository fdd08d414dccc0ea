// Everything that the store holds about a person, without hashes, staff's names or other players' records.
import { type LedgerEntry } from '../../../contracts/ledger.ts';
import type { ExportCursor, ExportPart } from '../../../contracts/web.ts';
import { accountKey } from '../accounts.ts';
import { deletedCharacterIdsOf } from '../ledger/characters.ts';
import { loadState, profilesOf } from '../roster.ts';
import type { AccountRecord, Terms } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { isoOf } from './report.ts';

/** A few milliseconds' work, so that the tick's thread can do it. */
const PAGES_AT_ONCE = 25;

/** The next part of the JSON text. It comes in parts because a ledger can be long. */
export function exportPart(store: Store, account: AccountRecord, cursor?: ExportCursor): ExportPart {
  if (cursor) return ledgerPart(store, cursor);
  const deletedCharacterIds = deletedCharacterIdsOf(store, account.name);
  const head = JSON.stringify({ ...recordsOf(store, account), deletedCharacterIds }, undefined, 2);
  return {
    text: `${head.slice(0, -'\n}'.length)},\n  "ledger": [`,
    next: { ids: [...account.characterIds, ...deletedCharacterIds], hasEntries: false },
  };
}

function ledgerPart({ ledger }: Store, { before, hasEntries, ids }: ExportCursor): ExportPart {
  if (ids.length === 0) return { text: '\n  ]\n}\n' };
  const keys = ledger.keysAbout(ids[0], PAGES_AT_ONCE, before);
  const entries = keys.flatMap((key) =>
    ledger
      .read(key)
      .filter(({ characterId }) => characterId === ids[0])
      .reverse(),
  );
  const lines = entries.map((entry, index) => `${hasEntries || index > 0 ? ',' : ''}\n    ${textOf(entry)}`);
  const rest = keys.length === PAGES_AT_ONCE ? { ids, before: keys.at(-1) } : { ids: ids.slice(1) };
  return { text: lines.join(''), next: { hasEntries: hasEntries || entries.length > 0, ...rest } };
}

/** A GM's account name is half of its credentials. */
const textOf = (entry: LedgerEntry): string =>
  JSON.stringify(entry.cause === 'gm' || entry.cause === 'restored' ? { ...entry, other: undefined } : entry);

const termsOf = (terms: Terms | undefined): object | null =>
  terms ? { reason: terms.reason, until: terms.until ?? null } : null;

function recordsOf(store: Store, account: AccountRecord): object {
  const { name, gmLevel, createdAt, knownNetworks = [], isPasswordExposed = false } = account;
  const key = accountKey(name);
  const signIns = store.signIns.byAccount.get(key);
  const sessions = (store.sessionsOfAccount.get(key) ?? []).flatMap((hash) => store.sessions.get(hash) ?? []);
  const hasGamePassword = account.gamePasswordHash !== undefined;
  return {
    exportedAt: isoOf(store.now()),
    account: { name, gmLevel, createdAt, hasGamePassword, isPasswordExposed, knownNetworks },
    lastSignIn: signIns ? { at: isoOf(signIns.last.at), via: signIns.last.via } : null,
    addresses: (signIns?.addresses ?? []).map(({ address, at, via }) => ({ address, at: isoOf(at), via })),
    sessions: sessions.map(({ until, isForLauncher = false, network }) => ({ until, isForLauncher, network })),
    ban: termsOf(store.bans.get(key)),
    mute: termsOf(store.mutes.get(key)),
    characters: profilesOf(store, name).map((profile) => ({
      ...profile,
      state: loadState(store, profile.id),
      guild: membershipOf(store, profile.id),
      contacts: store.social
        .contactsOf(profile.id)
        .map(({ id, isFriend, blocks }) => ({ name: store.profiles.get(id)?.name, isFriend, blocks })),
    })),
  };
}

function membershipOf({ social }: Store, characterId: number): object | null {
  const guild = social.guildOf(characterId);
  const member = guild?.members.find(({ id }) => id === characterId);
  return guild && member ? { name: guild.name, rank: member.rank, joinedAt: isoOf(member.joinedAt) } : null;
}
