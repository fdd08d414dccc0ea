// lmdb does not validate its file, so damage crashes the reader. Work that may meet damage runs in a child process.
import { fork } from 'node:child_process';
import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../../base/errors.ts';
import { DamageError, explain } from './faults.ts';

const EXTENSION = extname(import.meta.url);
const CHILD = fileURLToPath(new URL(`./isolate-child${EXTENSION}`, import.meta.url));
const CRASH_SIGNALS = ['SIGBUS', 'SIGSEGV', 'SIGABRT', 'SIGILL', 'SIGFPE', 'SIGTRAP'];
/** Windows has no signals: abort exits with 3 or 134, and a fault with a status of at least this. */
const MIN_WINDOWS_FAULT = 0x8000_0000;
/** Damage can also make lmdb loop forever. The limit is far above what a healthy store takes on a busy host. */
const TIME_LIMIT = { baseMs: 120_000, msPerMb: 5_000, maxMs: 2 ** 31 - 1 };
const MAX_STDERR_CHARS = 8_192;

export interface Job {
  readonly module: string;
  readonly name: string;
  readonly args: readonly unknown[];
  readonly isBackground?: boolean;
}

export type JobOutcome = { result: unknown } | { damage: string } | { refusal: string };

export interface IsolateOptions {
  /** The data file that the job reads, which is blamed for a crash. */
  readonly file: string;
  /** Only a shard's background jobs pass a signal, so a job with one runs at low priority. */
  readonly signal?: AbortSignal;
}

/** Calls `work`, which `module` must export, in a child process. Its arguments and result are plain data. */
export function runIsolated<Args extends unknown[], Result>(
  module: string,
  work: (...args: Args) => Promise<Result>,
  args: Args,
  { file, signal }: IsolateOptions,
): Promise<Result> {
  const megabytes = (statSync(file, { throwIfNoEntry: false })?.size ?? 0) / 2 ** 20;
  const child = fork(CHILD, {
    // Inherit Node's flags only when running from TypeScript, for the loader. An inherited debugger port would clash.
    execArgv: EXTENSION === '.ts' ? process.execArgv : [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    serialization: 'advanced',
    timeout: Math.min(TIME_LIMIT.maxMs, TIME_LIMIT.baseMs + Math.ceil(megabytes) * TIME_LIMIT.msPerMb),
    killSignal: 'SIGKILL',
    signal,
  });
  let [stderr, outcome]: [string, JobOutcome?] = [''];
  child.stderr?.on('data', (chunk: Buffer) => (stderr = `${stderr}${chunk.toString()}`.slice(0, MAX_STDERR_CHARS)));
  child.on('message', (message: JobOutcome) => (outcome = message));
  return new Promise((resolve, reject) => {
    child.on('error', (error) => {
      if (child.pid === undefined) reject(new UserError(`cannot start a process to read ${file} (${error.message})`));
    });
    child.on('close', (status, ending) => {
      if (!outcome) reject(child.killed ? timeoutError(file) : exitError(file, ending ?? status ?? 0, stderr));
      else if ('result' in outcome) resolve(outcome.result as Result);
      else reject('damage' in outcome ? new DamageError(file, outcome.damage) : new UserError(outcome.refusal));
    });
    child.send({ module, name: work.name, args, isBackground: signal !== undefined } satisfies Job, () => {});
  });
}

const timeoutError = (file: string): UserError =>
  new UserError(`reading ${file} did not finish; check its disk, or bring back a backup with aushard restore`);

function exitError(file: string, ending: string | number, stderr: string): UserError {
  if (ending === 'SIGKILL' || stderr.includes('heap out of memory'))
    return explain(`cannot read ${file}`, new Error('its reader was killed, most likely for being out of memory'));
  const isCrash =
    typeof ending === 'string'
      ? CRASH_SIGNALS.includes(ending)
      : [3, 134].includes(ending) || ending >= MIN_WINDOWS_FAULT;
  if (isCrash) return new DamageError(file, `reading it ends in ${ending}`);
  return new UserError(`the process that read ${file} ended with ${ending}; try again`);
}
