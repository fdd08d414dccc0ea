// Both ends of a measured process: it says when it is ready, and then answers each request with its counters.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';

export interface Usage {
  readonly atMs: number;
  readonly cpuMs: number;
  readonly peakRssMb: number;
}

export class Child<Counters> {
  private readonly process: ChildProcess;
  private readonly exited: Promise<unknown>;
  private readonly name: string;

  /** The process is pinned to `core`, if given, and reads `setup` with `setupFromParent`. */
  constructor(file: string, setup: object, core: string | undefined, nodeFlags: readonly string[] = []) {
    const node = [process.execPath, ...process.execArgv, ...nodeFlags, file, JSON.stringify(setup)];
    const [command, ...args] = core === undefined ? node : ['taskset', '-c', core, ...node];
    this.name = basename(file);
    // Its output goes to stderr, because stdout is for the report.
    this.process = spawn(command, args, {
      stdio: ['ignore', 2, 2, 'ipc'],
      env: { ...process.env, NODE_ENV: 'production' },
    });
    this.exited = once(this.process, 'exit');
  }

  async next(): Promise<Counters & Usage> {
    const failure = this.exited.then(() => Promise.reject(new Error(`${this.name} stopped before the run's end.`)));
    const [reading] = await Promise.race([once(this.process, 'message'), failure]);
    return reading;
  }

  read(): Promise<Counters & Usage> {
    if (this.process.connected) this.process.send('read');
    return this.next();
  }

  async stop(): Promise<void> {
    this.process.kill();
    await this.exited;
  }
}

/** The cores that processes can be pinned to, in order. None without `taskset`, or with only one. */
export function pinnableCores(): string[] {
  const { status, stdout } = spawnSync('taskset', ['-cp', String(process.pid)], { encoding: 'utf8' });
  const cores = status === 0 ? (stdout.slice(stdout.lastIndexOf(':')).match(/\d+/g) ?? []) : [];
  return cores.length > 1 ? cores : [];
}

export function setupFromParent<Setup>(): Setup {
  process.once('disconnect', () => process.exit(1));
  return JSON.parse(process.argv[2]);
}

/** Sends a first reading at once, which tells the parent that this process is ready. */
export function answerParent<Counters>(count: () => Counters): void {
  const answer = (): void => {
    const { user, system } = process.cpuUsage();
    const peakRssMb = process.resourceUsage().maxRSS / 1_024;
    const usage: Usage = { atMs: performance.now(), cpuMs: (user + system) / 1_000, peakRssMb };
    process.send?.({ ...count(), ...usage });
  };
  process.on('message', answer);
  answer();
}
