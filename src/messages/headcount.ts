import { isLenientWith } from '../settings/resolve.ts';
import type { Settings } from '../settings/schema.ts';
import type { Limit } from './limits.ts';

/** Counts a shard's connections, whichever gateway holds them. */
export interface Headcount {
  /** Calls `refuse`, at once or soon, if one more is too many. It is counted until `leave` either way. */
  arrive(address: string, refuse: (limit: Limit) => void): void;
  leave(address: string): void;
}

export function createHeadcount(settings: Settings): Headcount {
  const byAddress = new Map<string, number>();
  let total = 0;
  return {
    arrive(address, refuse) {
      const count = (byAddress.get(address) ?? 0) + 1;
      byAddress.set(address, count);
      if (++total > settings['limits.connections']) refuse('connections');
      else if (count > settings['limits.per_address'] && !isLenientWith(address, settings)) refuse('per_address');
    },
    leave(address) {
      total--;
      const left = (byAddress.get(address) ?? 1) - 1;
      if (left > 0) byAddress.set(address, left);
      else byAddress.delete(address);
    },
  };
}
