import { type ChildProcess, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Level, Logger } from 'pino';
import { UserError } from '../../base/errors.ts';

const FIRST_RESTART_MS = 200;
const MAX_RESTART_MS = 10_000;
/** A process that ran for this long resets its restart backoff. */
const SETTLED_MS = 60_000;
/** Longer than any role waits for its last save. */
const KILL_AFTER_MS = 30_000;

export type Ports = Readonly<Record<string, number>>;

export interface ProcessSpec {
  readonly name: string;
  readonly script: URL;
  /** Added to this process's environment. Secrets go here, as every user of the machine can read a command line. */
  readonly environment?: Readonly<Record<string, string>>;
  /** On a restart, receives the ports of the first run, so that the process listens on the same ones. */
  readonly args: (ports?: Ports) => readonly string[];
}

/** A child process that is restarted whenever it dies, and whose log is merged into this process's. */
export class Supervised {
  /** Rejects if its first run ends before it is ready. */
  readonly ready: Promise<Ports>;
  /** Resolves with the cause if the process asks for the whole cluster to stop. */
  readonly stopRequested: Promise<string>;
  private readonly spec: ProcessSpec;
  private readonly log: Logger;
  private readonly stopping = new AbortController();
  private readonly supervising: Promise<string | undefined>;
  private ports: Ports | undefined;
  private child: ChildProcess | undefined;
  private announce: (ports: Ports) => void = () => {};
  private requestStop: (cause: string) => void = () => {};

  constructor(spec: ProcessSpec, log: Logger) {
    this.spec = spec;
    // Each process has applied its own log level already.
    this.log = log.child({ process: spec.name }, { level: 'trace' });
    this.supervising = this.supervise();
    this.ready = new Promise((resolve, reject) => {
      this.announce = resolve;
      void this.supervising.then((failure) => reject(new UserError(failure ?? `the ${spec.name} was stopped`)));
    });
    this.ready.catch(() => {});
    this.stopRequested = new Promise((resolve) => {
      this.requestStop = resolve;
    });
  }

  /** Resumes a suspended process, which could otherwise neither save nor exit. */
  resume(): void {
    if (process.platform !== 'win32') this.child?.kill('SIGCONT');
  }

  /** Stops restarting the process. */
  retire(): void {
    this.stopping.abort();
  }

  /** Stops the process. Returns the cause if it did not stop cleanly. */
  stop(): Promise<string | undefined> {
    this.retire();
    if (this.child?.connected) this.child.send('stop', () => {});
    const timer = setTimeout(() => this.child?.kill('SIGKILL'), KILL_AFTER_MS);
    return this.supervising.finally(() => clearTimeout(timer));
  }

  private async supervise(): Promise<string | undefined> {
    const { signal } = this.stopping;
    for (let failures = 0; ; failures++) {
      const startedAt = performance.now();
      const failure = await this.run();
      if (signal.aborted || !this.ports) return failure;
      if (performance.now() - startedAt > SETTLED_MS) failures = 0;
      this.log.error({ cause: failure ?? 'it was stopped' }, 'a process has ended, and is started again');
      await delay(Math.min(MAX_RESTART_MS, FIRST_RESTART_MS * 2 ** failures), 0, { signal }).catch(() => {});
      if (signal.aborted) return undefined;
    }
  }

  private run(): Promise<string | undefined> {
    const { name, script, args, environment } = this.spec;
    // Detached into its own process group, so that Ctrl-C reaches only the supervisor, which stops the children in
    // order.
    const child = spawn(process.execPath, [...process.execArgv, fileURLToPath(script), ...args(this.ports)], {
      env: { ...process.env, ...environment, AUSHARD_SUPERVISED: '1' },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      detached: true,
      windowsHide: true,
    });
    let errorMessage: string | undefined;
    this.child = child;
    child.on('message', (cause: string) => {
      // It ends by itself next, which may be before its turn to be stopped.
      this.retire();
      this.requestStop(cause);
    });
    createInterface(child.stdout as Readable).on('line', (line) => this.relay(line));
    createInterface(child.stderr as Readable).on('line', (line) => {
      if (line.startsWith('error: ')) errorMessage = line.slice('error: '.length);
      else console.error(line);
    });
    return new Promise((resolve) => {
      child.on('error', ({ message }) => resolve(`the ${name} cannot be run (${message})`));
      child.on('close', (status, signal) =>
        resolve(status === 0 ? undefined : (errorMessage ?? `the ${name} ended with ${signal ?? `status ${status}`}`)),
      );
    });
  }

  private relay(text: string): void {
    const { level = 30, msg, time: _time, pid, hostname: _hostname, ...fields } = readLine(text);
    if (msg === 'ready') {
      this.ports ??= fields.ports as Ports;
      return this.announce(this.ports);
    }
    this.log[(this.log.levels.labels[level as number] ?? 'info') as Level]({ ...fields, processId: pid }, String(msg));
  }
}

/** Parses a log line. A script may print anything, so other text becomes a plain message. */
function readLine(text: string): Record<string, unknown> {
  try {
    const line: unknown = JSON.parse(text);
    if (line instanceof Object && 'msg' in line) return line as Record<string, unknown>;
  } catch {}
  return { msg: text };
}
