const WINDOW_MS = 300_000;
const MAX_KEYS = 100_000;

/** Counts attempts by key in five-minute windows, and blocks a key that reaches the limit until its window ends. */
export class Throttle {
  /** Oldest window first. */
  private readonly windows = new Map<string, { readonly endsAtMs: number; count: number }>();
  private readonly limit: number;
  private readonly clock: () => number;

  constructor(limit: number, clock: () => number) {
    this.limit = limit;
    this.clock = clock;
  }

  isBlocked(key: string): boolean {
    const window = this.windows.get(key);
    return window !== undefined && window.count >= this.limit && this.clock() < window.endsAtMs;
  }

  count(key: string): void {
    const now = this.clock();
    for (const [oldest, { endsAtMs }] of this.windows) {
      if (endsAtMs > now && this.windows.size < MAX_KEYS) break;
      this.windows.delete(oldest);
    }
    const window = this.windows.get(key) ?? { endsAtMs: now + WINDOW_MS, count: 0 };
    window.count++;
    this.windows.set(key, window);
  }

  reset(key: string): void {
    this.windows.delete(key);
  }
}
