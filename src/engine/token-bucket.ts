export interface Pace {
  /** How many can be taken at once. */
  readonly burst: number;
  /** One more is earned this often. */
  readonly everyMs: number;
}

/** Takes a token if one is left. A bucket is just the time at which it will be full again, so nothing has to refill it. */
export function takeToken(fullAt: Float64Array, entity: number, now: number, { burst, everyMs }: Pace): boolean {
  const owedMs = Math.max(0, fullAt[entity] - now);
  // With slack, because a sum of fractional intervals may pass their product, and by more as the clock grows.
  if (owedMs > (burst - 1) * everyMs + 1e-3 + burst * now * Number.EPSILON) return false;
  fullAt[entity] = now + owedMs + everyMs;
  return true;
}
