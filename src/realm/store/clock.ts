/** Reads the wall clock once, and goes on by a monotonic one, so that a step of the wall clock does not move it. */
export class StoreClock {
  private readonly monotonic: () => number;
  private readonly unixMsAtZero: number;

  constructor(monotonic: () => number = () => performance.now()) {
    this.monotonic = monotonic;
    this.unixMsAtZero = Date.now() - monotonic();
  }

  /** Unix milliseconds. */
  now(): number {
    return Math.round(this.unixMsAtZero + this.monotonic());
  }
}
