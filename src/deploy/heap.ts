import { setFlagsFromString } from 'node:v8';

/**
 * Left alone, V8 runs a full collection whenever the heap has grown by a tenth, which on a busy shard is every
 * few seconds and slows several ticks each time. Letting it double first makes that about once a minute.
 */
export function tradeMemoryForFewerCollections(): void {
  setFlagsFromString('--heap-growing-percent=100');
}

export const rssMb = (): number => Math.round(process.memoryUsage.rss() / 2 ** 20);
export const peakRssMb = (): number => Math.round(process.resourceUsage().maxRSS / 1_024);

export interface Usage {
  /** User and system time since the start. */
  readonly cpuMs: number;
  readonly rssMb: number;
}

export function usageOfProcess(): Usage {
  const { user, system } = process.cpuUsage();
  return { cpuMs: (user + system) / 1_000, rssMb: rssMb() };
}
