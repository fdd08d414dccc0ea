import { hash, verify } from '@node-rs/argon2';

/** Hashes run on libuv's four threads, and lmdb needs one of them to save. */
const MOST_AT_ONCE = 2;

/** Argon2id, which is the library's default. */
export function hashPassword(password: string, memoryKib: number): Promise<string> {
  return hash(password, { memoryCost: memoryKib, timeCost: 2, parallelism: 1 });
}

export function verifyPassword(passwordHash: string, password: string): Promise<boolean> {
  return verify(passwordHash, password);
}

/** Lets a few sign-ins hash at a time. A connection waits for one answer at a time, which bounds the queue. */
export class HashingQueue {
  private readonly waiting = new Map<number, (mayRun: boolean) => void>();
  private running = 0;

  /** Gives undefined if `cancel` came first. */
  async run<Result>(connection: number, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.running < MOST_AT_ONCE) this.running++;
    else if (!(await new Promise<boolean>((resolve) => this.waiting.set(connection, resolve)))) return undefined;
    try {
      return await work();
    } finally {
      this.passOn();
    }
  }

  cancel(connection: number): void {
    this.waiting.get(connection)?.(false);
    this.waiting.delete(connection);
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
