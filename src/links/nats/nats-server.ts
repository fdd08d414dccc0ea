// Runs the `nats-server` program, for a cluster on one machine.
import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { UserError } from '../../base/errors.ts';

const PROGRAM = process.platform === 'win32' ? 'nats-server.exe' : 'nats-server';
/** Debian's, which is not on an ordinary user's PATH. */
const SYSTEM_FOLDER = '/usr/sbin';

export interface NatsServerOptions {
  /** On loopback; 0 picks a free one. */
  readonly port: number;
  readonly storeFolder: string;
  readonly configFile?: string;
}

export interface NatsServer {
  readonly port: number;
  readonly child: ChildProcess;
  readonly exited: Promise<void>;
}

export function findNatsServer(): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), SYSTEM_FOLDER];
  return folders.map((folder) => join(folder, PROGRAM)).find((path) => existsSync(path));
}

/** Resolves once it takes connections. */
export function startNatsServer({ port, storeFolder, configFile }: NatsServerOptions): Promise<NatsServer> {
  const program = findNatsServer();
  if (!program)
    throw new UserError('there is no nats-server on PATH; install it, such as with apt install nats-server');
  const args = ['--addr', '127.0.0.1', '--port', `${port || -1}`, '--jetstream', '--store_dir', storeFolder];
  const child = spawn(program, configFile ? ['--config', configFile, ...args] : args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    windowsHide: true,
  });
  const exited = new Promise<void>((resolve) => child.on('close', () => resolve()));
  return new Promise((resolve, reject) => {
    let lastLine = '';
    createInterface(child.stderr).on('line', (line) => {
      lastLine = line.replace(/^.*?\[[A-Z]{3}\] /, '');
      const [, given] = /Listening for client connections on .*:(\d+)/.exec(line) ?? [];
      if (given) resolve({ port: Number(given), child, exited });
    });
    child.on('error', ({ message }) => reject(new UserError(`${program} cannot be run (${message})`)));
    void exited.then(() => reject(new UserError(`nats-server did not start (${lastLine})`)));
  });
}
