// The console's list of bans, mutes and address bans.
import type { Database } from 'lmdb';
import type { SanctionPage, SanctionQuery, SanctionRow } from '../../contracts/web.ts';
import { accountKey } from './accounts.ts';
import { inForce } from './bans.ts';
import { findCharacters } from './ledger/characters.ts';
import { profilesOf } from './roster.ts';
import type { AccountSanction, AddressBan, Store } from './store/store.ts';

const MAX_ROWS = 100;
/** Bounds the work on the tick's thread, since expired records stay in the store and must be skipped. */
const MAX_READ = 2_000;
/** Longer than any account name or range, and short enough for a key. */
const MAX_KEY_LENGTH = 64;

type Sanction = AccountSanction | AddressBan;

const keyOf = (text: string): string => accountKey(text).slice(0, MAX_KEY_LENGTH);

/** In order of name. A page may be empty and yet not the last. */
export function listSanctions(store: Store, { kind, search, from }: SanctionQuery): SanctionPage {
  const records: Database<Sanction, string> = store[kind];
  const prefix = keyOf(search);
  const found = new Map<string, Sanction | undefined>();
  for (const { account } of from === undefined && kind !== 'addressBans' ? findCharacters(store, search) : [])
    if (account) found.set(keyOf(account), inForce(store, records.get(keyOf(account))));

  let [read, next] = [0, undefined as string | undefined];
  for (const { key, value } of records.getRange({ start: keyOf(from ?? prefix) || undefined })) {
    if (!key.startsWith(prefix)) break;
    if (found.size >= MAX_ROWS || ++read > MAX_READ) {
      next = key;
      break;
    }
    if (inForce(store, value)) found.set(key, value);
  }
  return { rows: [...found.values()].flatMap((record) => (record ? rowOf(store, record) : [])), next };
}

function rowOf(store: Store, { reason, until, ...record }: Sanction): SanctionRow {
  if ('address' in record) return { target: record.address, characters: [], reason, until };
  const characters = profilesOf(store, record.account).map(({ id, name }) => ({ id, name }));
  return { target: record.account, characters, reason, until };
}
