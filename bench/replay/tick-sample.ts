import type { TickTimes } from '../../src/ecs/meter.ts';

/** Odd, because saves run every second tick and the sample must hold both kinds of tick. */
const THINNING = 3;

/** Keeps every tick of a short run, and evenly spaced ones of a long one. */
export class TickSample {
  kept: TickTimes[] = [];
  slowestMs = 0;
  private readonly maxKept: number;
  private seen = 0;
  private stride = 1;

  constructor(maxKept: number) {
    this.maxKept = maxKept;
  }

  add(times: TickTimes): void {
    this.slowestMs = Math.max(this.slowestMs, times.totalMs);
    if (this.seen++ % this.stride !== 0 || this.kept.push(times) <= this.maxKept) return;
    this.kept = this.kept.filter((_, index) => index % THINNING === 0);
    this.stride *= THINNING;
  }
}
