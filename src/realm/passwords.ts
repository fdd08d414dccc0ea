import { hash, verify } from '@node-rs/argon2';

/** Hashes run on libuv's four threads, and lmdb needs one of them to save. */
const MOST_AT_ONCE = 2;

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
  private running = 0;

  /** Gives undefined if `cancel` came first. */
  async run<Result>(turn: unknown, work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.running < MOST_AT_ONCE) this.running++;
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
