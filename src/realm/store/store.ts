import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, open, type RootDatabase } from 'lmdb';
import type { CharacterProfile } from '../../messages/characters.ts';
import { UserError } from '../../messages/errors.ts';

/** docs/architecture.md describes this format. Any change to it needs a new number and a migration. */
export const FORMAT = 1;

export interface AccountRecord {
  /** As it was first typed. Its key is in lower case. */
  readonly name: string;
  /** Argon2id, with its parameters and salt. Empty for a bot, as which nobody can sign in. */
  readonly passwordHash: string;
  readonly gmLevel: number;
  readonly createdAt: string;
  readonly characterIds: readonly number[];
}

export interface BanRecord {
  /** As in its `AccountRecord`. */
  readonly account: string;
  readonly reason: string;
  /** An ISO time; absent for good. */
  readonly until?: string;
}

export interface SessionRecord {
  readonly account: string;
  /** An ISO time. */
  readonly until: string;
  /** A hash of the password's hash, so that a new password ends the session. */
  readonly passwordMark: string;
}

type Sequence = 'epoch' | 'character' | 'ban';

/** The lmdb environment in a data folder. Every write that resolves is on disk. */
export class Store {
  readonly accounts: Database<AccountRecord, string>;
  readonly profiles: Database<CharacterProfile, number>;
  /** JSON text, so that a checkpoint can be encoded whole before any of it is written. */
  readonly states: Database<string, number>;
  /** Character ids by lower-case name. */
  readonly names: Database<number, string>;
  /** By lower-case account name. */
  readonly bans: Database<BanRecord, string>;
  /** By the SHA-256 of their token. */
  readonly sessions: Database<SessionRecord, string>;
  /** Those hashes, oldest first, by lower-case account name. */
  readonly sessionsOfAccount: Database<string[], string>;
  private readonly meta: Database<number, string>;
  private readonly root: RootDatabase;

  private constructor(root: RootDatabase, meta: Database<number, string>) {
    this.root = root;
    this.meta = meta;
    this.accounts = root.openDB({ name: 'accounts', encoding: 'json' });
    this.profiles = root.openDB({ name: 'profiles', encoding: 'json' });
    this.states = root.openDB({ name: 'states', encoding: 'string' });
    this.names = root.openDB({ name: 'names', encoding: 'json' });
    this.bans = root.openDB({ name: 'bans', encoding: 'json' });
    this.sessions = root.openDB({ name: 'sessions', encoding: 'json' });
    this.sessionsOfAccount = root.openDB({ name: 'sessionsOfAccount', encoding: 'json' });
  }

  static async open(dataFolder: string): Promise<Store> {
    const root = openEnvironment(dataFolder);
    const meta = root.openDB<number, string>({ name: 'meta', encoding: 'json' });
    const format = meta.get('format');
    if (format === undefined) await meta.put('format', FORMAT);
    else if (format !== FORMAT) {
      await root.close();
      throw new UserError(
        `the store in ${dataFolder} has format ${format}, and this version reads up to ${FORMAT}; upgrade aushard`,
      );
    }
    return new Store(root, meta);
  }

  /** Runs `work` against the latest data, with other processes locked out. A throw undoes its writes. */
  transaction<Result>(work: () => Result): Promise<Result> {
    return withCause(this.root.childTransaction(work));
  }

  /** The next number of a sequence that never repeats. Call it inside `transaction`. */
  next(sequence: Sequence): number {
    const value = this.last(sequence) + 1;
    this.meta.putSync(sequence, value);
    return value;
  }

  last(sequence: Sequence): number {
    return this.meta.get(sequence) ?? 0;
  }

  /** All or none. Unlike `transaction`, it never makes lmdb's thread wait for the tick's. */
  async putStates(states: readonly (readonly [id: number, json: string])[]): Promise<void> {
    await withCause(
      this.states.batch(() => {
        for (const [id, json] of states) void this.states.put(id, json);
      }),
    );
  }

  close(): Promise<void> {
    return this.root.close();
  }
}

function openEnvironment(dataFolder: string): RootDatabase {
  const path = join(dataFolder, 'store');
  try {
    // It holds password hashes.
    mkdirSync(path, { recursive: true, mode: 0o700 });
    // With overlappingSync, a write would resolve before it is on disk.
    return open({ path, noSubdir: false, overlappingSync: false, maxDbs: 32 });
  } catch (error) {
    throw new UserError(
      `cannot open the store in ${dataFolder} (${(error as Error).message}); give --data a folder that you can write to`,
    );
  }
}

/** lmdb reports why a commit failed in a second promise, which would otherwise be an unhandled rejection. */
async function withCause<Result>(write: Promise<Result>): Promise<Result> {
  try {
    return await write;
  } catch (error) {
    await (error as { commitError?: Promise<unknown> }).commitError;
    throw error;
  }
}
