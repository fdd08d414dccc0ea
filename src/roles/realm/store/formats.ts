import type { Database } from 'lmdb';
import { UserError } from '../../../base/errors.ts';
import type { ClockRecord } from './clock.ts';
import type { EconomyRecord } from './economy.ts';
import type { GmMeta } from './records.ts';

/**
 * docs/architecture.md describes this format. Any change to it needs a new number, and a step in `bringUpToDate`.
 * Format 2 adds the databases of guilds, contacts and zones, which start empty. Format 3 adds that of scripts' states, and
 * the records of `Meta`.
 */
export const FORMAT = 3;

/** The database names of every format. Any other name indicates damage. */
export const DATABASES = [
  'meta',
  'accounts',
  'profiles',
  'states',
  'names',
  'bans',
  'mutes',
  'addressBans',
  'zones',
  'scriptStates',
  'audit',
  'ledger',
  'ledgerIndex',
  'sessions',
  'sessionsOfAccount',
  'signIns',
  'signInIndex',
  'erasures',
  'guilds',
  'guildNames',
  'memberships',
  'contacts',
  'listings',
  'balances',
  'goldHours',
  'playHours',
];

export interface BackupRecord {
  /** The backup's file name. */
  readonly name: string;
  /** When it was made: by the store's `now`, and by its running time. */
  readonly unixMs: number;
  readonly runningMs: number;
}

/** An API token. */
export interface TokenRecord {
  readonly name: string;
  /** The token's SHA-256. */
  readonly hash: string;
  readonly level: number;
  /** An account, or a shell's label. */
  readonly maker: string;
  /** An ISO time. */
  readonly createdAt: string;
}

/** What the database `meta` holds, beside the format and the sequences. */
export interface Meta extends GmMeta {
  readonly id: string;
  readonly clock: ClockRecord;
  /** The backups that this store may remove, oldest first. `home` leads from their folder to the data folder. */
  readonly backups: { readonly home: string; readonly made: readonly BackupRecord[] };
  /** The store was restored or made with --new-store, so other backups beside it do not indicate a missing disk. */
  readonly isIntended: boolean;
  /** Problems that `restore --force` accepted. Backups ignore them, or every later backup would fail. */
  readonly acceptedProblems: readonly string[];
  /** A shard found damage as it ran, so the next scan reads everything. */
  readonly isSuspect: boolean;
  readonly tokens: readonly TokenRecord[];
  /** The ids of deleted accounts' characters whose names are still to be taken out of the ledger. */
  readonly erasing: readonly number[];
  readonly economy: EconomyRecord;
}

/** Returns undefined for an empty store, and throws for a newer format. `place` names the store in that error. */
export function readFormat(meta: Pick<Database<unknown, string>, 'get'>, place: string): number | undefined {
  const format = meta.get('format') as number | undefined;
  if (format === undefined || format <= FORMAT) return format;
  throw new UserError(
    `the store in ${place} has format ${format}, and this version reads up to ${FORMAT}; upgrade aushard`,
  );
}
