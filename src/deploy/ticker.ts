import { isDebuggable } from '../base/debugging.ts';

/** After a stall, at most this many ticks are made up for. The rest of the time is lost to the game. */
const MAX_TICKS_BEHIND = 4;
/** With no tick begun for this long, the shard counts as stalled. */
const STALL_MS = 2_000;

/** A tick threw, which ends the ticking. */
export class TickFailure extends Error {}

/** Calls `tick` every `periodMs` without drifting, and always lets I/O run in between. */
export class Ticker {
  private readonly periodMs: number;
  private readonly tick: () => void;
  private timer: NodeJS.Timeout | undefined;
  private dueAt = 0;
  private begunAt = Number.NEGATIVE_INFINITY;

  constructor(periodMs: number, tick: () => void) {
    this.periodMs = periodMs;
    this.tick = tick;
  }

  start(): void {
    this.dueAt = performance.now();
    this.run();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.begunAt = Number.NEGATIVE_INFINITY;
  }

  isAdvancing(): boolean {
    return performance.now() - this.begunAt < STALL_MS;
  }

  private run(): void {
    const { periodMs } = this;
    this.begunAt = performance.now();
    const earliest = this.begunAt - MAX_TICKS_BEHIND * periodMs;
    // After a breakpoint the game goes on at its usual pace.
    if (this.dueAt < earliest) this.dueAt = isDebuggable() ? this.begunAt : earliest;
    this.dueAt += periodMs;
    try {
      this.tick();
    } catch (cause) {
      throw new TickFailure('a tick failed', { cause });
    }
    this.timer = setTimeout(() => this.run(), Math.max(0, this.dueAt - performance.now()));
  }
}
