export interface Rate {
  /** How many tokens can be taken at once. */
  readonly burst: number;
  /** The time to refill one token. */
  readonly everyMs: number;
}

const MAX_KEYS = 100_000;

/** A token bucket for each key. A bucket is just the time at which it is full again, and a full one is forgotten. */
export class RateLimiter {
  /** Least recently used first. */
  private readonly fullAt = new Map<string, number>();
  private readonly rate: Rate;
  private readonly clock: () => number;

  constructor(rate: Rate, clock: () => number = () => performance.now()) {
    this.rate = rate;
    this.clock = clock;
  }

  hasToken(key: string): boolean {
    return (this.fullAt.get(key) ?? 0) - this.clock() <= (this.rate.burst - 1) * this.rate.everyMs + 1e-3;
  }

  /** Returns false, and takes nothing, if the bucket is empty. */
  take(key: string): boolean {
    const hasToken = this.hasToken(key);
    if (hasToken) this.charge(key, 1);
    return hasToken;
  }

  /** Takes tokens even from an empty bucket, which then stays empty for longer. */
  charge(key: string, tokens: number): void {
    const { fullAt } = this;
    const now = this.clock();
    const next = Math.max(now, fullAt.get(key) ?? 0) + tokens * this.rate.everyMs;
    fullAt.delete(key);
    for (const [oldest, at] of fullAt) {
      if (at > now && fullAt.size < MAX_KEYS) break;
      fullAt.delete(oldest);
    }
    fullAt.set(key, next);
  }
}
