// `<data>/nats` is a private folder that exists while `cluster up` runs. It holds the NATS connection settings, and the
// configuration and store of the nats-server that `cluster up` starts when it is given none.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { Settings } from '../../settings/schema.ts';

export interface Connection {
  /** The process id of `cluster up`. */
  readonly pid: number;
  readonly settings: Partial<Settings>;
}

const CONNECTION_FILE = 'connection.json';

export const natsFolderOf = (data: string): string => join(data, 'nats');

/** Leases left in the folder would make the next cluster wait until they expire. */
export const removeNatsFolder = (data: string): void => rmSync(natsFolderOf(data), { recursive: true, force: true });

function writePrivate(data: string, name: string, text: string): string {
  const file = join(natsFolderOf(data), name);
  try {
    mkdirSync(natsFolderOf(data), { recursive: true, mode: 0o700 });
    writeFileSync(file, `${text}\n`, { mode: 0o600 });
  } catch (error) {
    throw new UserError(`cannot write ${file} (${(error as NodeJS.ErrnoException).code}); check the disk of --data`);
  }
  return file;
}

/** Returns the file's path. The token goes in a file because every user of the machine can read a command line. */
export const writeServerConfig = (data: string, token: string): string =>
  writePrivate(data, 'nats.conf', `authorization { token: ${JSON.stringify(token)} }`);

export function writeConnection(data: string, settings: Settings): void {
  const entries = Object.entries(settings)
    .filter(([key]) => key.startsWith('nats.') || key === 'cluster.name')
    .map(([key, value]) => [key, key.endsWith('_file') && value ? resolve(value as string) : value]);
  writePrivate(data, CONNECTION_FILE, JSON.stringify({ pid: process.pid, settings: Object.fromEntries(entries) }));
}

/** Returns undefined if the file is missing or belongs to another user. */
export function readConnection(data: string): Connection | undefined {
  try {
    return JSON.parse(readFileSync(join(natsFolderOf(data), CONNECTION_FILE), 'utf8')) as Connection;
  } catch {
    return undefined;
  }
}
