import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

/** Makes full garbage collections rare, and keeps one from stalling the tick. */
export function tuneCollector(): void {
  // Left alone, V8 collects whenever the heap has grown by a tenth. At 100, resident memory swings by a third.
  setFlagsFromString('--heap-growing-percent=50');
  // V8's four marking threads would leave the tick a fifth of a lone core. It then marks in short steps on this thread.
  // Do not add --no-parallel-marking, with which V8 aborts.
  if (availableParallelism() === 1) setFlagsFromString('--no-concurrent-marking');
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
