import { fork } from 'node:child_process';
import { on } from 'node:events';
import { constants, setPriority } from 'node:os';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LoadPiece, TableSource } from '../deploy/reload/live-tables.ts';
import type { Settings } from '../settings/schema.ts';
import { readGivenSettings, readSettings, type SettingsOptions } from './inputs.ts';

const EXTENSION = extname(import.meta.url);
const CHILD = fileURLToPath(new URL(`./table-source-child${EXTENSION}`, import.meta.url));
const TIME_LIMIT_MS = 300_000;

export interface LoadRequest {
  readonly folders: readonly string[];
  readonly settings: Settings;
  /** Of the map that is in play. */
  readonly mapHash: string;
}

/** A process and not a thread, because it can be given less of a core that it shares with the tick. */
export async function* loadApart(request: LoadRequest): AsyncGenerator<LoadPiece> {
  const child = fork(CHILD, {
    // Inherit Node's flags only when running from TypeScript, for the loader. An inherited debugger port would clash.
    execArgv: EXTENSION === '.ts' ? process.execArgv : [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    serialization: 'advanced',
    timeout: TIME_LIMIT_MS,
  });
  try {
    // At once, because on Linux only the threads that it has yet to start inherit this.
    if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The reload matters more than its priority.
  }
  try {
    const messages = on(child, 'message', { close: ['disconnect'] }) as AsyncIterable<[LoadPiece]>;
    child.send(request, () => {});
    for await (const [piece] of messages) {
      yield piece;
      if ('summary' in piece) return;
      // One at a time, so that a tick can run between any two.
      child.send('next', () => {});
    }
  } finally {
    child.kill();
  }
}

/** What `/reload` reads: the same folders and options as at the start. */
export function tableSourceOf(options: SettingsOptions, folders: readonly string[], atStart: Settings): TableSource {
  return {
    readSettings: () => ({
      ...readSettings(options),
      // One that was drawn at random has not been changed by anybody.
      'world.seed': readGivenSettings(options)['world.seed'] ?? atStart['world.seed'],
    }),
    load: (settings, mapHash) => loadApart({ folders, settings, mapHash }),
  };
}
