import { setTimeout as delay } from 'node:timers/promises';
import type { Database, RootDatabase } from 'lmdb';
import { UserError } from '../../../base/errors.ts';
import type { CharacterProfile } from '../../../contracts/characters.ts';
import type { LedgerEntry } from '../../../contracts/ledger.ts';
import type { SavedState } from '../../../contracts/realm.ts';
import { type ClockRecord, StoreClock } from './clock.ts';
import { EconomyRecords } from './economy.ts';
import { copyEnvironment, fileIdOf, openEnvironment, storeFileOf, storeFolderOf } from './environment.ts';
import { adviceFor } from './faults.ts';
import type { Meta } from './formats.ts';
import { Ledger } from './ledger.ts';
import { bringUpToDate } from './migrate.ts';
import type { AccountRecord, Terms } from './records.ts';
import { SignInRecords } from './sign-ins.ts';
import { SocialRecords } from './social.ts';

/** Larger than the few free pages of a store on a full disk. */
const PROBE_BYTES = 262_144;
const CAUSE_WAIT_MS = 200;

export interface AccountSanction extends Terms {
  /** As in its `AccountRecord`. */
  readonly account: string;
}

export interface AddressBan extends Terms {
  /** One address, or a CIDR range. */
  readonly address: string;
}

export interface SessionRecord {
  readonly account: string;
  /** An ISO time. */
  readonly until: string;
  /** A hash of the password's hash, so that a new password ends the session. */
  readonly passwordMark: string;
  /** The token is valid for the game only, not for the website. */
  readonly isForLauncher?: boolean;
  /** The only network from which a launcher's token is accepted. */
  readonly network?: string;
}

/** Which process may save for a zone of a cluster. Stored, so that a restarted realm knows whose checkpoints to accept. */
export interface ZoneRecord {
  readonly holder: string;
  /** The number of its latest checkpoint. */
  readonly saved: number;
}

export const SEQUENCES = ['epoch', 'character', 'ban', 'group', 'access'] as const;
export type Sequence = (typeof SEQUENCES)[number];

export interface OpenOptions {
  /** A shard passes its monotonic milliseconds, by which `now` advances. A command passes none. */
  readonly clock?: () => number;
  /** The backup file from which this store was unpacked. */
  readonly unpackedFrom?: string;
}

/** The lmdb environment in a data folder. Every write that resolves is on disk. */
export class Store {
  readonly accounts: Database<AccountRecord, string>;
  readonly profiles: Database<CharacterProfile, number>;
  /** JSON text, so that a checkpoint can be encoded whole before any of it is written. */
  readonly states: Database<string, number>;
  /** Character ids by lower-case name. */
  readonly names: Database<number, string>;
  /** By lower-case account name. */
  readonly bans: Database<AccountSanction, string>;
  readonly mutes: Database<AccountSanction, string>;
  readonly addressBans: Database<AddressBan, string>;
  /** By the SHA-256 of their token. */
  readonly sessions: Database<SessionRecord, string>;
  /** Token hashes, oldest first, by lower-case account name. */
  readonly sessionsOfAccount: Database<string[], string>;
  readonly signIns: SignInRecords;
  /** When each account was deleted, in Unix milliseconds, by `erasureKeyOf`. */
  readonly erasures: Database<number, string>;
  /** By zone name. */
  readonly zones: Database<ZoneRecord, string>;
  /** What scripts' systems and resources have saved, as JSON text. */
  readonly scriptStates: Database<string, string>;
  /** Pages of the audit log, by the running time at which each was begun. */
  readonly audit: Database<string, number>;
  readonly ledger: Ledger;
  readonly social: SocialRecords;
  readonly economy: EconomyRecords;
  readonly clock: StoreClock;
  /** Generated when the store is created, and preserved in its backups. */
  readonly id: string;
  /** Why a write failed, until `probe` succeeds. */
  failure: string | undefined;
  /** The file was overwritten in place, so this process cannot rescue the store either. */
  wasOverwritten = false;
  private readonly meta: Database<unknown, string>;
  private readonly root: RootDatabase;
  private readonly file: string;
  private readonly fileId: string | undefined;
  /** The running time that this process last stored. */
  private savedRunningMs: number | undefined;

  private constructor(root: RootDatabase, meta: Database<unknown, string>, file: string, clock?: () => number) {
    this.root = root;
    this.meta = meta;
    this.file = file;
    this.fileId = fileIdOf(file);
    this.id = this.getMeta('id') as string;
    this.clock = new StoreClock(meta, clock);
    this.accounts = root.openDB({ name: 'accounts', encoding: 'json' });
    this.profiles = root.openDB({ name: 'profiles', encoding: 'json' });
    this.states = root.openDB({ name: 'states', encoding: 'string' });
    this.names = root.openDB({ name: 'names', encoding: 'json' });
    this.bans = root.openDB({ name: 'bans', encoding: 'json' });
    this.mutes = root.openDB({ name: 'mutes', encoding: 'json' });
    this.addressBans = root.openDB({ name: 'addressBans', encoding: 'json' });
    this.zones = root.openDB({ name: 'zones', encoding: 'json' });
    this.scriptStates = root.openDB({ name: 'scriptStates', encoding: 'string' });
    this.audit = root.openDB({ name: 'audit', encoding: 'string' });
    this.ledger = new Ledger(root, this.clock);
    this.social = new SocialRecords(root);
    this.economy = new EconomyRecords(root);
    this.sessions = root.openDB({ name: 'sessions', encoding: 'json' });
    this.sessionsOfAccount = root.openDB({ name: 'sessionsOfAccount', encoding: 'json' });
    this.signIns = new SignInRecords(root);
    this.erasures = root.openDB({ name: 'erasures', encoding: 'json' });
  }

  /** Opens or creates the store. Commands call `prepareStore` or `scanStore` first. */
  static async open(dataFolder: string, { clock, unpackedFrom }: OpenOptions = {}): Promise<Store> {
    const root = openEnvironment(storeFolderOf(dataFolder));
    const meta = root.openDB<unknown, string>({ name: 'meta', encoding: 'json' });
    await bringUpToDate(root, meta, { dataFolder, unpackedFrom }).catch(async (error: unknown) => {
      await root.close();
      throw error;
    });
    return new Store(root, meta, storeFileOf(dataFolder), clock);
  }

  /** Unix milliseconds, unaffected by wall clock jumps. Use it for every stored deadline. */
  now(): number {
    return this.clock.now();
  }

  /** Runs `work` against the latest data, with other processes locked out. A throw undoes its writes. */
  transaction<Result>(work: () => Result): Promise<Result> {
    return this.watch(this.root.childTransaction(work));
  }

  /** The next number of a sequence that never repeats, or the last of the next `count`. Call it inside `transaction`. */
  next(sequence: Sequence, count = 1): number {
    const value = this.last(sequence) + count;
    this.meta.putSync(sequence, value);
    return value;
  }

  last(sequence: Sequence): number {
    return Number(this.meta.get(sequence) ?? 0);
  }

  getMeta<Key extends keyof Meta>(key: Key): Meta[Key] | undefined {
    return this.meta.get(key) as Meta[Key] | undefined;
  }

  putMeta<Key extends keyof Meta>(key: Key, value: Meta[Key]): Promise<void> {
    return this.batch(() => this.putMetaInBatch(key, value));
  }

  putMetaInBatch<Key extends keyof Meta>(key: Key, value: Meta[Key]): void {
    void this.meta.put(key, value);
  }

  /** Call it inside `transaction`. */
  putMetaSync<Key extends keyof Meta>(key: Key, value: Meta[Key]): void {
    this.meta.putSync(key, value);
  }

  /** A running shard calls it every `CLOCK_SAVE_MS`. A failure is reported as `failure`. */
  async saveClock(isLive = true): Promise<void> {
    const record = this.clock.toRecord(isLive);
    await this.putMeta('clock', record).then(
      () => (this.savedRunningMs = record.runningMs),
      () => {},
    );
  }

  /** Says how the store's file was removed or replaced, if it was. Writes to a removed file still succeed. */
  findLoss(): string | undefined {
    const fileId = fileIdOf(this.file);
    if (fileId !== this.fileId) return `${this.file} has been ${fileId === undefined ? 'removed' : 'replaced'}`;
    const runningMs = (this.meta.get('clock') as ClockRecord | undefined)?.runningMs ?? -1;
    this.wasOverwritten ||= this.meta.get('id') !== this.id || runningMs < (this.savedRunningMs ?? 0);
    return this.wasOverwritten ? `${this.file} has been overwritten` : undefined;
  }

  /** Commits all of `work`'s writes or none. Unlike `transaction`, it never makes lmdb's thread wait for the tick's, and `work` must not throw. */
  async batch(work: () => void): Promise<void> {
    await this.watch(this.root.batch(work));
  }

  /** Saves character states with their ledger entries. `more` makes other writes in the same commit. */
  putStates(
    states: readonly (readonly [id: number, json: string])[],
    entries: readonly LedgerEntry[],
    more?: () => void,
  ): Promise<void> {
    return this.batch(() => {
      this.ledger.append(entries);
      for (const [id, json] of states) void this.states.put(id, json);
      more?.();
    });
  }

  savedStates(): SavedState[] {
    return [...this.scriptStates.getRange()].map(({ key, value }) => [key, value]);
  }

  /** Returns a copy, so that the caller can change the zones while iterating. */
  zoneHolders(): [name: string, holder: string][] {
    return [...this.zones.getRange()].map(({ key, value }) => [key, value.holder]);
  }

  /** Forgets which processes hold the zones, because their in-memory state no longer matches this store. */
  disownZones(): Promise<void> {
    return this.transaction(() => {
      for (const [name] of this.zoneHolders()) this.zones.removeSync(name);
    });
  }

  /** Finds out whether the disk takes writes again. */
  async probe(): Promise<void> {
    await this.batch(() => void this.meta.put('probe', ' '.repeat(PROBE_BYTES)));
    await this.batch(() => void this.meta.remove('probe'));
    this.failure = undefined;
  }

  copyTo(dataFolder: string): Promise<void> {
    return copyEnvironment(this.root, dataFolder);
  }

  async close(): Promise<void> {
    if (this.savedRunningMs !== undefined && !this.findLoss()) await this.saveClock(false);
    this.savedRunningMs = undefined;
    await this.root.close();
  }

  private async watch<Result>(write: Promise<Result>): Promise<Result> {
    try {
      return await write;
    } catch (error) {
      // lmdb reports why a commit failed in a second promise, which it does not always settle.
      const { commitError } = error as { commitError?: Promise<never> };
      if (!commitError) throw error;
      this.failure = await Promise.race([
        commitError.catch(({ message }: Error) => message.split(':')[0]),
        delay(CAUSE_WAIT_MS, 'the commit failed'),
      ]);
      throw new UserError(
        `the store cannot be written (${this.failure}); ${adviceFor(this.failure) ?? 'check its disk'}`,
      );
    }
  }
}
