// A restore takes the world back in time, but must not give back access that has been taken away since.

import type { Database } from 'lmdb';
import { z } from 'zod';
import { accountKey, listAccounts } from '../accounts.ts';
import { eraseAccount, erasureKeyOf, ITEM_NUMBERS } from '../personal-data/erase.ts';
import { storeFileOf } from '../store/environment.ts';
import type { TokenRecord } from '../store/formats.ts';
import { runIsolated } from '../store/isolate.ts';
import { type AccountRecord, GM_META, GM_META_KEYS, SHAPES, type Terms } from '../store/records.ts';
import { openExisting } from '../store/scan.ts';
import { SEQUENCES, type Sequence, type Store } from '../store/store.ts';

const SANCTIONS = ['bans', 'mutes', 'addressBans'] as const;
const PARTS = {
  meta: z.unknown(),
  accounts: SHAPES.account,
  sessions: z.unknown(),
  bans: SHAPES.terms,
  mutes: SHAPES.terms,
  addressBans: SHAPES.terms,
  erasures: z.number(),
};
/** How far to advance each sequence when the replaced store's value cannot be read. */
const MARGINS: Record<Sequence, number> = { epoch: 1_000, character: 100_000, group: 1_000_000, ban: 0, access: 0 };

type Part = keyof typeof PARTS;
const PART_NAMES = Object.keys(PARTS) as Part[];

/** What could be read of the store that is being replaced. */
export interface ReplacedStore {
  readonly records: Partial<Record<Part, Map<string, unknown>>>;
  /** The parts that could not be read, or only partly. */
  readonly unread: (Part | 'audit')[];
}

/** What was kept from the replaced store, by account name or address. */
export interface Kept extends Record<(typeof SANCTIONS)[number] | 'passwords' | 'demotions' | 'deletions', string[]> {
  /** The number of the backup's sessions that have been ended. */
  sessionsEnded: number;
  /** The names of the backup's API tokens that have been revoked. */
  tokensRevoked: string[];
  /** The databases of the replaced store that could not be read, or not all of them. */
  readonly unread: readonly string[];
}

/** Reads the store being replaced. It may be damaged, so after a crash each part is retried in its own process. */
export async function readReplaced(dataFolder: string): Promise<ReplacedStore> {
  const read = (parts: Part[]): Promise<ReplacedStore | undefined> =>
    runIsolated(import.meta.url, readReplacedHere, [dataFolder, parts], { file: storeFileOf(dataFolder) }).catch(
      () => undefined,
    );
  const whole = await read(PART_NAMES);
  if (whole) return whole;
  const earlier: ReplacedStore = { records: {}, unread: [] };
  for (const part of PART_NAMES) {
    const found = await read([part]);
    Object.assign(earlier.records, found?.records);
    earlier.unread.push(...(found?.unread ?? [part]));
  }
  return earlier;
}

export async function readReplacedHere(dataFolder: string, parts: Part[]): Promise<ReplacedStore> {
  const root = openExisting(dataFolder);
  const earlier: ReplacedStore = { records: {}, unread: [] };
  const names = [...root.getKeys()];
  for (const name of parts) {
    // Stores of formats 1 and 2 have none.
    if (name === 'erasures' && !names.includes(name)) continue;
    if (!names.includes(name)) throw new Error(`there is no database ${name}`);
    const database = root.openDB<unknown, string>({ name, encoding: 'json' });
    const records = new Map<string, unknown>();
    for (const key of database.getKeys()) {
      try {
        const value = database.get(key);
        if (value !== undefined && PARTS[name].safeParse(value).success) records.set(key, value);
      } catch {
        // The entry count below detects the missing record.
      }
    }
    earlier.records[name] = records;
    if (records.size !== (database.getStats() as Record<string, number>).entryCount) earlier.unread.push(name);
  }
  return earlier;
}

/** Copies to the restored store every restriction that is stricter in the replaced one. */
export function carryOver(
  store: Store,
  { records, unread }: ReplacedStore = { records: {}, unread: [] },
): Promise<Kept> {
  return store.transaction(() => {
    const [bans, mutes, addressBans] = SANCTIONS.map((kind) => keepSanctions(store, store[kind], records[kind]));
    const laterByMs = laterBy(store, records.meta);
    // On a standby the backup is newer than the store that it replaces, so keep the backup's passwords.
    const accounts = keepCredentials(store, laterByMs < 0 ? undefined : records.accounts);
    // Advance the clock, so that a further restore sees this store as the newer one.
    if (laterByMs > 0) store.putMetaSync('clock', { runningMs: runningMsOf(store) + laterByMs });
    if (laterByMs >= 0 && records.meta?.get('id') === store.id) keepGmMeta(store, records.meta);
    for (const sequence of SEQUENCES) {
      const last = z.int32().safeParse(records.meta?.get(sequence) ?? (unread.includes('meta') ? undefined : 0)).data;
      store.next(
        sequence,
        records.meta && last !== undefined ? Math.max(0, last - store.last(sequence)) : MARGINS[sequence],
      );
    }
    const ended = [...store.sessions.getKeys()].filter((hash) => !records.sessions?.has(hash));
    for (const hash of ended) store.sessions.removeSync(hash);
    return {
      bans,
      mutes,
      addressBans,
      ...accounts,
      deletions: keepErasures(store, records.erasures),
      sessionsEnded: ended.length,
      tokensRevoked: keepTokens(store, records.meta),
      unread,
    };
  });
}

/** Keeps only the tokens that both stores have. Returns the names of the backup's others. */
function keepTokens(store: Store, meta?: Map<string, unknown>): string[] {
  const latest = z.array(z.object({ hash: z.string() })).safeParse(meta?.get('tokens')).data ?? [];
  const isKept = (token: TokenRecord): boolean => latest.some(({ hash }) => hash === token.hash);
  const tokens = store.getMeta('tokens') ?? [];
  store.putMetaSync('tokens', tokens.filter(isKept));
  return tokens.filter((token) => !isKept(token)).map(({ name }) => name);
}

/** A restore neither opens a shard that is in maintenance, nor brings back a schedule or a rate that was removed. */
function keepGmMeta(store: Store, meta: Map<string, unknown>): void {
  for (const key of GM_META_KEYS) {
    const latest = GM_META[key].safeParse(meta.get(key)).data;
    if (latest) store.putMetaSync(key, latest);
  }
}

const runningMsOf = (store: Store): number => store.getMeta('clock')?.runningMs ?? 0;

/** How much longer the replaced store has run than the backup. It is 0 if that cannot be told. */
function laterBy(store: Store, meta?: Map<string, unknown>): number {
  const clock = z.object({ runningMs: z.int() }).safeParse(meta?.get('clock')).data;
  return clock && meta?.get('id') === store.id ? clock.runningMs - runningMsOf(store) : 0;
}

const endOf = ({ until }: Terms): number => (until === undefined ? Number.POSITIVE_INFINITY : Date.parse(until));

/** Copies sanctions, even expired ones, as the wall clock may be wrong. Returns the names of those in force. */
function keepSanctions(store: Store, database: Database<Terms, string>, earlier?: Map<string, unknown>): string[] {
  const names: string[] = [];
  for (const [key, terms] of (earlier ?? []) as Iterable<[string, Terms & { account?: string }]>) {
    const restored = database.get(key);
    if (restored && endOf(restored) >= endOf(terms)) continue;
    database.putSync(key, terms);
    if (endOf(terms) > store.now()) names.push(terms.account ?? key);
  }
  return names;
}

/** Deletes again the accounts that were deleted after the backup. It also voids all links, which may have been used. */
function keepErasures(store: Store, erasures = new Map<string, unknown>()): string[] {
  for (const [key, at] of erasures) store.erasures.putSync(key, at as number);
  const deleted: string[] = [];
  for (const account of listAccounts(store)) {
    if (account.links) store.accounts.putSync(accountKey(account.name), { ...account, links: undefined });
    if (!erasures.has(erasureKeyOf(account))) continue;
    eraseAccount(store, account.name, ITEM_NUMBERS);
    deleted.push(account.name);
  }
  return deleted;
}

function keepCredentials(store: Store, accounts?: Map<string, unknown>): Pick<Kept, 'passwords' | 'demotions'> {
  const kept = { passwords: [] as string[], demotions: [] as string[] };
  for (const [key, latest] of (accounts ?? []) as Iterable<[string, AccountRecord]>) {
    const restored = store.accounts.get(key);
    // In another store the same name may be another person's.
    if (!restored || restored.createdAt !== latest.createdAt) continue;
    const gmLevel = Math.min(latest.gmLevel, restored.gmLevel);
    // Every other field of an account concerns signing in, so it comes from the replaced store.
    const merged = { ...latest, name: restored.name, characterIds: restored.characterIds, gmLevel };
    if (JSON.stringify(merged) !== JSON.stringify(restored)) store.accounts.putSync(key, merged);
    if (latest.passwordHash !== restored.passwordHash || latest.gamePasswordHash !== restored.gamePasswordHash)
      kept.passwords.push(restored.name);
    if (gmLevel < restored.gmLevel) kept.demotions.push(restored.name);
  }
  return kept;
}
