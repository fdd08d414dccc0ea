// The gate of `--budget`.

/** A system is named if its p99 is at least this share of the highest. */
const SHARE_NAMED = 1 / 3;
const MAX_NAMED = 3;

export interface Budget {
  readonly ms: number;
  readonly isMet: boolean;
  /** Why it is not met. */
  readonly cause?: string;
}

interface Tails {
  readonly ticks?: number;
  readonly dropped?: number;
  readonly tickMs: { readonly p99: number };
  readonly systems: Readonly<Record<string, { readonly p99: number }>>;
}

export function judgeBudget({ dropped, ticks, tickMs, systems }: Tails, ms: number): Budget {
  if (ticks === 0) return { ms, isMet: false, cause: `no tick was measured, so the budget of ${ms} ms is not met` };
  // Fewer players make cheaper ticks.
  if (dropped) return { ms, isMet: false, cause: `${dropped} bots were dropped, so the budget of ${ms} ms is not met` };
  if (tickMs.p99 <= ms) return { ms, isMet: true };
  const ranked = Object.entries(systems).sort(([, a], [, b]) => b.p99 - a.p99);
  const named = ranked
    .slice(0, MAX_NAMED)
    .filter(([, { p99 }]) => p99 >= SHARE_NAMED * ranked[0][1].p99)
    .map(([name, { p99 }]) => `${name} (${p99} ms)`);
  const blame = named.length > 0 ? `; slowest at p99: ${named.join(', ')}` : '';
  return { ms, isMet: false, cause: `the tick's p99 of ${tickMs.p99} ms is over the budget of ${ms} ms${blame}` };
}
