const WINDOW_MS = 300_000;
const MOST_KEYS = 100_000;

/** Counts attempts by key in five-minute windows, and blocks a key that reaches the limit until its window ends. */
export class Throttle {
  /** Oldest window first. */
  private readonly windows = new Map<string, { readonly endsAtMs: number; count: number }>();
  private readonly most: number;
  private readonly clock: () => number;

  constructor(most: number, clock: () => number) {
    this.most = most;
    this.clock = clock;
  }

  isHeldBack(key: string): boolean {
    const window = this.windows.get(key);
    return window !== undefined && window.count >= this.most && this.clock() < window.endsAtMs;
  }

  count(key: string): void {
    const now = this.clock();
    for (const [oldest, { endsAtMs }] of this.windows) {
      if (endsAtMs > now && this.windows.size < MOST_KEYS) break;
      this.windows.delete(oldest);
    }
    const window = this.windows.get(key) ?? { endsAtMs: now + WINDOW_MS, count: 0 };
    window.count++;
    this.windows.set(key, window);
  }

  forgive(key: string): void {
    this.windows.delete(key);
  }
}
