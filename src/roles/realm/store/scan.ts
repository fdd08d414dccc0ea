// Checks that a store's file can be read without crashing. `check.ts` validates the records' contents.
import { existsSync, statSync } from 'node:fs';
import type { Database, RootDatabase } from 'lmdb';
import { UserError } from '../../../base/errors.ts';
import { openEnvironment, storeFileOf, storeFolderOf } from './environment.ts';
import { DamageError, explain } from './faults.ts';
import { DATABASES, FORMAT, readFormat } from './formats.ts';
import { runIsolated } from './isolate.ts';
import { bytesOf, decodePage } from './ledger.ts';
import { checkHeader, checkPages } from './pages.ts';

/** For a larger ledger, only the ends are checked before opening, or gigabytes would delay every start. */
export const MAX_QUICK_LEDGER_BYTES = 32 * 2 ** 20;
const RECORDS_AT_EACH_END = 100;

export interface ScanOptions {
  /** Checks all pages of the ledger, however large. */
  readonly isWhole?: boolean;
  /** Checks only that it is a store that this version can open, for a reader that is in a child process itself. */
  readonly isMetaOnly?: boolean;
  /** What to do with records that cannot be decoded. By default the store is refused. */
  readonly onFault?: 'count' | 'remove';
  /** The backup file from which this store was unpacked. */
  readonly unpackedFrom?: string;
}

/** Throws a `DamageError` if the store is not safe to open. Returns the number of records that cannot be decoded. */
export function scanStore(dataFolder: string, options: ScanOptions = {}, signal?: AbortSignal): Promise<number> {
  return runIsolated(import.meta.url, scanHere, [dataFolder, options], { file: storeFileOf(dataFolder), signal });
}

/** As `scanStore`, but in the current process, which may crash. */
export async function scanHere(dataFolder: string, options: ScanOptions): Promise<number> {
  const file = storeFileOf(dataFolder);
  const root = openExisting(dataFolder);
  const names = [...root.getKeys()] as string[];
  if (!names.includes('meta')) throw new DamageError(file, 'it holds no store');
  const meta = root.openDB<unknown, string>({ name: 'meta', encoding: 'json' });
  const format = readFormat(meta, options.unpackedFrom ?? dataFolder);
  if (!format || (format === FORMAT && !hasIdAndClock(meta))) throw new DamageError(file, 'its own records are gone');
  if (names.some((name) => !DATABASES.includes(name))) throw new DamageError(file, 'a database has a wrong name');
  if (options.isMetaOnly) return root.close().then(() => 0);

  const databases = names.map((name) => [name, root.openDB<Buffer, Buffer>({ name, ...RAW })] as const);
  const ledgerBytes = databases.reduce((sum, [name, database]) => sum + (isLedger(name) ? bytesOf(database) : 0), 0);
  const isSuspect = meta.get('isSuspect') === true;
  const isWhole = options.isWhole || isSuspect || ledgerBytes <= MAX_QUICK_LEDGER_BYTES;
  // A read transaction keeps the pages stable while a shard goes on writing.
  const snapshot = root.useReadTransaction();
  checkPages(file, (name) => isWhole || !isLedger(name));
  snapshot.done();
  // Usually skip decoding the whole ledger: it is most of the work, and an undecodable page causes no crash.
  const decodesAll = isSuspect || options.onFault !== undefined;
  const faulty = databases.flatMap(([name, database]) =>
    findFaults(name, database, decodesAll || !isLedger(name)).map((key) => ({ name, database, key })),
  );
  if (faulty.length > 0 && !options.onFault)
    throw new UserError(
      `${file} is damaged (a record in ${faulty[0].name} cannot be read); bring back a backup with aushard restore, or drop such records with backup --force and restore --force`,
    );
  if (options.onFault === 'remove') for (const { database, key } of faulty) database.removeSync(key);
  if (isSuspect && faulty.length === 0) meta.removeSync('isSuspect');
  await root.close();
  return faulty.length;
}

/** Refuses a missing or empty file, which lmdb would turn into a new store. */
export function openExisting(dataFolder: string): RootDatabase {
  const file = storeFileOf(dataFolder);
  try {
    if (statSync(file).size === 0) throw new DamageError(file, 'it is empty');
    checkHeader(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT' && existsSync(storeFolderOf(dataFolder)))
      throw new DamageError(file, 'it is missing');
    throw explain(`cannot open ${file}`, error);
  }
  return openEnvironment(storeFolderOf(dataFolder));
}

const RAW = { encoding: 'binary', keyEncoding: 'binary' } as const;

const isLedger = (name: string): boolean => name.startsWith('ledger');

function hasIdAndClock(meta: Database<unknown, string>): boolean {
  const clock = meta.get('clock') as { runningMs?: unknown } | undefined;
  return /^[\da-f]{8}$/.test(String(meta.get('id'))) && Number.isSafeInteger(clock?.runningMs);
}

/** Returns the keys of the records that cannot be decoded. */
function findFaults(name: string, database: Database<Buffer, Buffer>, isWhole: boolean): Buffer[] {
  if (name === 'audit' || (name === 'ledgerIndex' && isWhole)) return [];
  const ranges = isWhole ? [{}] : [false, true].map((reverse) => ({ reverse, limit: RECORDS_AT_EACH_END }));
  const faults: Buffer[] = [];
  for (const range of ranges) {
    for (const { key, value } of database.getRange(range)) {
      try {
        if (name === 'ledger') decodePage(value);
        else if (name !== 'ledgerIndex') JSON.parse(value.toString());
      } catch {
        faults.push(Buffer.from(key));
      }
    }
  }
  return faults;
}
