import { availableParallelism } from 'node:os';
import { hash, verify } from '@node-rs/argon2';

/** Hashes leave a core to the tick, and two of libuv's four threads to saving and backups. */
const MOST_AT_ONCE = availableParallelism() > 2 ? 2 : 1;

/** Argon2id, which is the library's default. */
export function hashPassword(password: string, memoryKib: number): Promise<string> {
  return hash(password, { memoryCost: memoryKib, timeCost: 2, parallelism: 1 });
}

export async function verifyPassword(passwordHash: string, password: string): Promise<boolean> {
  return passwordHash !== '' && verify(passwordHash, password);
}

/** Lets a few sign-ins hash at a time. Its callers bound the queue. */
export class HashingQueue {
  private readonly waiting = new Map<unknown, (mayRun: boolean) => void>();
  private readonly mostAtOnce: number;
  private running = 0;

  constructor(mostAtOnce = MOST_AT_ONCE) {
    this.mostAtOnce = mostAtOnce;
  }

  /** Gives undefined if `cancel` came first. */
  async run<Result>(turn: unknown, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.running < this.mostAtOnce) this.running++;
    else if (!(await new Promise<boolean>((resolve) => this.waiting.set(turn, resolve)))) return undefined;
    try {
      return await work();
    } finally {
      this.passOn();
    }
  }

  cancel(turn: unknown): void {
    this.waiting.get(turn)?.(false);
    this.waiting.delete(turn);
  }

  private passOn(): void {
    const [next] = this.waiting;
    if (!next) {
      this.running--;
      return;
    }
    this.waiting.delete(next[0]);
    next[1](true);
  }
}
