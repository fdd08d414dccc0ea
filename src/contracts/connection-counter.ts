import { networkOf } from '../base/addresses.ts';
import { RateLimiter } from '../base/rate-limiter.ts';
import { isLenientWith } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import type { Limit } from './limits.ts';

/** An address may open this many times `limits.per_address` at once, and that limit again every `REFILL_MS`. */
const BURST_FACTOR = 5;
const REFILL_MS = 2_000;

/** Counts a shard's connections, whichever gateway holds them. */
export interface ConnectionCounter {
  /** Counts a connection, and calls `refuse` (perhaps later) if it exceeds a limit. Call `leave` for it either way. */
  arrive(address: string, refuse: (limit: Limit) => void): void;
  leave(address: string): void;
}

export function createConnectionCounter(settings: Settings, clock?: () => number): ConnectionCounter {
  const perAddress = settings['limits.per_address'];
  const arrivals = new RateLimiter({ burst: BURST_FACTOR * perAddress, everyMs: REFILL_MS / perAddress }, clock);
  const byNetwork = new Map<string, number>();
  let total = 0;
  return {
    arrive(address, refuse) {
      const network = networkOf(address);
      const count = (byNetwork.get(network) ?? 0) + 1;
      byNetwork.set(network, count);
      if (++total > settings['limits.connections']) refuse('connections');
      else if (!isLenientWith(address, settings) && (count > perAddress || !arrivals.take(network)))
        refuse('per_address');
    },
    leave(address) {
      const network = networkOf(address);
      const left = (byNetwork.get(network) ?? 1) - 1;
      total--;
      if (left > 0) byNetwork.set(network, left);
      else byNetwork.delete(network);
    },
  };
}
