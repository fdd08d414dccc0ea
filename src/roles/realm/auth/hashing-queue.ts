import { availableParallelism } from 'node:os';

/** One core is left to the tick. The cap bounds memory, as each hash takes `auth.argon2_memory_kib`. */
export const hashingThreadsFor = (cores: number): number => Math.min(32, Math.max(1, cores - 1));

/** Who requested a hash, for fair scheduling. */
export interface Source {
  readonly network: string;
  readonly account: string;
}

/** By id, oldest first. */
type Waiters = Map<unknown, (mayRun: boolean) => void>;

/** Moves the first entry to the back, and returns it. */
function rotate<Value>(map: Map<string, Value>): [string, Value] {
  const [first] = map;
  map.delete(first[0]);
  map.set(...first);
  return first;
}

/**
 * Runs a few hashes at a time, round-robin by network and then by account, so that a flood delays only its sender.
 * Callers must bound the queue.
 */
export class HashingQueue {
  private readonly networks = new Map<string, Map<string, Waiters>>();
  private readonly sourceById = new Map<unknown, Source>();
  private readonly maxRunning: number;
  private running = 0;

  constructor(maxRunning = hashingThreadsFor(availableParallelism())) {
    this.maxRunning = maxRunning;
  }

  /** Returns undefined if `cancel` came first. */
  async run<Result>(
    id: unknown,
    work: () => Promise<Result>,
    source: Source = { network: '', account: '' },
  ): Promise<Result | undefined> {
    if (this.running < this.maxRunning) this.running++;
    else if (!(await this.wait(id, source))) return undefined;
    try {
      return await work();
    } finally {
      this.releaseSlot();
    }
  }

  cancel(id: unknown): void {
    this.wake(id, false);
  }

  private wait(id: unknown, source: Source): Promise<boolean> {
    const accounts = this.networks.get(source.network) ?? new Map<string, Waiters>();
    const waiters: Waiters = accounts.get(source.account) ?? new Map();
    this.networks.set(source.network, accounts.set(source.account, waiters));
    this.sourceById.set(id, source);
    return new Promise((resolve) => waiters.set(id, resolve));
  }

  private wake(id: unknown, mayRun: boolean): void {
    const source = this.sourceById.get(id);
    const accounts = source && this.networks.get(source.network);
    const waiters = source && accounts?.get(source.account);
    if (!source || !accounts || !waiters) return;
    waiters.get(id)?.(mayRun);
    waiters.delete(id);
    this.sourceById.delete(id);
    if (waiters.size === 0) accounts.delete(source.account);
    if (accounts.size === 0) this.networks.delete(source.network);
  }

  private releaseSlot(): void {
    if (this.networks.size === 0) {
      this.running--;
      return;
    }
    const [, accounts] = rotate(this.networks);
    const [, waiters] = rotate(accounts);
    const [id] = waiters.keys();
    this.wake(id, true);
  }
}
