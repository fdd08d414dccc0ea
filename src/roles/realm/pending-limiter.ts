/** Bounds how much work is under way, by key and in all. */
export class PendingLimiter {
  private readonly counts = new Map<unknown, number>();
  private readonly maxInAll: number;
  private inAll = 0;

  constructor(maxInAll = Number.POSITIVE_INFINITY) {
    this.maxInAll = maxInAll;
  }

  /** Counts `work` against each key until it settles. Returns undefined, without starting it, if a limit is reached. */
  tryRun<Result>(
    limits: readonly [key: unknown, max: number][],
    work: () => Promise<Result>,
  ): Promise<Result> | undefined {
    const { counts } = this;
    if (this.inAll >= this.maxInAll || limits.some(([key, max]) => (counts.get(key) ?? 0) >= max)) return undefined;
    const count = (change: number): void => {
      this.inAll += change;
      for (const [key] of limits) {
        counts.set(key, (counts.get(key) ?? 0) + change);
        if (counts.get(key) === 0) counts.delete(key);
      }
    };
    count(1);
    return work().finally(() => count(-1));
  }
}
