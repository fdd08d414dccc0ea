// `<data>/nats`, which only its owner can read and which lasts as long as a `cluster up`: how to reach that cluster's NATS,
// and the configuration and store of the nats-server that it runs when it is given none.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { Settings } from '../../settings/schema.ts';

export interface Connection {
  /** Of the `cluster up`. */
  readonly pid: number;
  readonly settings: Partial<Settings>;
}

const CONNECTION_FILE = 'connection.json';

export const natsFolderOf = (data: string): string => join(data, 'nats');

/** Leases that were left in it would keep the next cluster waiting until they lapse. */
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

/** Returns its path. A flag would show the token to every user of the machine. */
export const writeServerConfig = (data: string, token: string): string =>
  writePrivate(data, 'nats.conf', `authorization { token: ${JSON.stringify(token)} }`);

export function writeConnection(data: string, settings: Settings): void {
  const entries = Object.entries(settings)
    .filter(([key]) => key.startsWith('nats.') || key === 'cluster.name')
    .map(([key, value]) => [key, key.endsWith('_file') && value ? resolve(value as string) : value]);
  writePrivate(data, CONNECTION_FILE, JSON.stringify({ pid: process.pid, settings: Object.fromEntries(entries) }));
}

/** Undefined if there is none, or it is another user's. */
export function readConnection(data: string): Connection | undefined {
  try {
    return JSON.parse(readFileSync(join(natsFolderOf(data), CONNECTION_FILE), 'utf8')) as Connection;
  } catch {
    return undefined;
  }
}
