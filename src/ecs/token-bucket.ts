// A bucket is just the time at which it will be full again, so nothing has to refill it.
import type { Rate } from '../base/rate-limiter.ts';

export function hasToken(fullAt: Float64Array, entity: number, now: number, { burst, everyMs }: Rate): boolean {
  // With slack, because a sum of fractional intervals may pass their product, and by more as the clock grows.
  return fullAt[entity] - now <= (burst - 1) * everyMs + 1e-3 + burst * now * Number.EPSILON;
}

/** Takes a token if one is left. */
export function takeToken(fullAt: Float64Array, entity: number, now: number, rate: Rate): boolean {
  if (!hasToken(fullAt, entity, now, rate)) return false;
  fullAt[entity] = Math.max(now, fullAt[entity]) + rate.everyMs;
  return true;
}
