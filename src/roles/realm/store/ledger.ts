import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Database, RootDatabase } from 'lmdb';
import { nameKey } from '../../../contracts/characters.ts';
import type { LedgerEntry } from '../../../contracts/ledger.ts';
import { isCause } from '../../../contracts/ledger-text.ts';
import type { StoreClock } from './clock.ts';

/** So that reading or removing a page is always quick. */
const MAX_PER_PAGE = 500;
const NOTHING = Buffer.alloc(0);

/** A key of the ledger's index: a character id, a stack id, a trade id, or the result of `formerly`, `namesOf` or `deletionsBy`. */
export type Subject = number | string;

/** The index key for pages on which any character gave up this name, by rename or deletion. */
export const formerly = (name: string): Subject => `name:${nameKey(name)}`;
/** The index key for pages on which this character gave up a name. */
export const namesOf = (characterId: number): Subject => `names:${characterId}`;

/** The index key for pages on which a character of this account was deleted. */
export const deletionsBy = (account: string): Subject => `account:${account.toLowerCase()}`;

export function nameGivenUpIn({ cause, character, other }: LedgerEntry): string | undefined {
  if (cause === 'renamed') return other;
  return cause === 'character-deleted' ? character : undefined;
}

/**
 * The history of gold and items, written only by the realm. Each write adds a page of entries as deflated JSON. A
 * page's key is the store's running time, or the previous key plus one if that is higher.
 */
export class Ledger {
  /** The highest key given out. Its page may not be committed yet. */
  lastKey: number;
  private readonly pages: Database<Buffer, number>;
  private readonly index: Database<Buffer, [Subject, number]>;
  private readonly clock: StoreClock;

  constructor(root: RootDatabase, clock: StoreClock) {
    this.clock = clock;
    this.pages = root.openDB({ name: 'ledger', encoding: 'binary' });
    this.index = root.openDB({ name: 'ledgerIndex', encoding: 'binary' });
    [this.lastKey = 0] = this.pages.getKeys({ reverse: true, limit: 1 });
  }

  /** Call it inside the store's `batch` or `transaction`. */
  append(entries: readonly LedgerEntry[]): void {
    for (let start = 0; start < entries.length; start += MAX_PER_PAGE) {
      const page = entries.slice(start, start + MAX_PER_PAGE);
      const key = Math.max(this.lastKey + 1, this.clock.runningMs());
      this.lastKey = key;
      void this.pages.put(key, encodePage(page));
      for (const subject of subjectsOf(page)) void this.index.put([subject, key], NOTHING);
    }
  }

  /** Removes a page, even a damaged one, and returns its entry count. Call it inside the store's `batch` or `transaction`. */
  remove(key: number): number {
    void this.pages.remove(key);
    const page = this.tryToRead(key) ?? [];
    for (const subject of subjectsOf(page)) void this.index.remove([subject, key]);
    return page.length;
  }

  /**
   * Edits the entries on a character's latest `limit` pages, and takes the character out of those pages' index, so that
   * the next call goes on from there. Returns true when no page is left. Call it inside the store's `transaction`.
   */
  forget(characterId: number, edit: (entry: LedgerEntry) => LedgerEntry, limit: number): boolean {
    const keys = this.keysAbout(characterId, limit);
    for (const key of keys) {
      const page = this.tryToRead(key) ?? [];
      const edited = page.map(edit);
      const kept = subjectsOf(edited);
      const dropped = [...subjectsOf(page)].filter((subject) => !kept.has(subject));
      for (const subject of [characterId, namesOf(characterId), ...dropped]) this.index.removeSync([subject, key]);
      if (page.length > 0) this.pages.putSync(key, encodePage(edited));
    }
    return keys.length < limit;
  }

  /** Oldest first. Empty if the page is gone. */
  read(key: number): LedgerEntry[] {
    const bytes = this.pages.get(key);
    return bytes ? decodePage(bytes) : [];
  }

  /** Undefined if the page is damaged. */
  tryToRead(key: number): LedgerEntry[] | undefined {
    try {
      return this.read(key);
    } catch {
      return undefined;
    }
  }

  /** Oldest first. */
  keys(limit?: number): number[] {
    return [...this.pages.getKeys({ limit })];
  }

  /** Oldest first. */
  keysAfter(key: number, limit?: number): number[] {
    return [...this.pages.getKeys({ start: key + 1, limit })];
  }

  has(key: number): boolean {
    return this.pages.doesExist(key);
  }

  /** The time of the oldest entry that can be read. Undefined if there is none. */
  beginsAt(): string | undefined {
    for (const key of this.pages.getKeys()) {
      const at = this.tryToRead(key)?.[0]?.at;
      if (at !== undefined) return at;
    }
    return undefined;
  }

  /** Newest first. */
  keysAbout(subject: Subject, limit: number, before = Number.MAX_SAFE_INTEGER): number[] {
    const range = { start: [subject, before - 1], end: [subject, 0], reverse: true, limit };
    return [...this.index.getKeys(range)].map(([, key]) => key);
  }

  /** The first page about the subject that is later than `after`. */
  keyAfter(subject: Subject, after: number): number | undefined {
    const [key] = this.index.getKeys({
      start: [subject, after + 1],
      end: [subject, Number.MAX_SAFE_INTEGER],
      limit: 1,
    });
    return key?.[1];
  }

  bytes(): number {
    return bytesOf(this.pages) + bytesOf(this.index);
  }
}

export function bytesOf(database: Pick<Database, 'getStats'>): number {
  const stats = database.getStats() as Record<string, number>;
  return stats.pageSize * (stats.treeBranchPageCount + stats.treeLeafPageCount + stats.overflowPages);
}

const encodePage = (entries: readonly LedgerEntry[]): Buffer => deflateRawSync(JSON.stringify(entries), { level: 1 });

/** Throws if the page is damaged. Raw deflate has no checksum, so it may inflate all the same. */
export function decodePage(bytes: Buffer): LedgerEntry[] {
  const entries = JSON.parse(inflateRawSync(bytes).toString()) as LedgerEntry[];
  if (!entries.every(({ cause, name }) => isCause(cause) && typeof name === 'string'))
    throw new Error('a page of the ledger cannot be read');
  return entries;
}

function subjectsOf(entries: readonly LedgerEntry[]): Set<Subject> {
  const subjects = new Set<Subject>();
  for (const entry of entries) {
    const { characterId, item, otherId, trade } = entry;
    const oldName = nameGivenUpIn(entry);
    subjects.add(characterId);
    if (item !== undefined) subjects.add(item);
    if (otherId !== undefined) subjects.add(otherId);
    if (trade !== undefined) subjects.add(trade);
    if (entry.account !== undefined) subjects.add(deletionsBy(entry.account));
    if (oldName !== undefined) subjects.add(formerly(oldName)).add(namesOf(characterId));
  }
  return subjects;
}
