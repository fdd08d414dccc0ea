import type { Settings } from '../../settings/schema.ts';

/** Packets about other players are sent early only while the work fits in this share of a tick. The rest is headroom. */
const SHARE_OF_TICK = 0.5;
/** How far the estimate moves towards each new measurement. */
const SMOOTHING = 0.1;
/** With fewer writes, a flush's fixed cost would distort the estimate of the cost per write. */
const MIN_WRITES_TO_SAMPLE = 32;

/** Works out how many clients there is time to write to, from what this tick and recent writes have cost. */
export class FlushPace {
  private readonly maxWrites: number;
  private readonly allowanceMs: number;
  private readonly busyClock: () => number;
  private msPerWrite = 0;
  private plannedAt: number;
  /** Since the last plan. */
  private flushMs = 0;
  private writes = 0;

  /** `busyClock` advances only while this thread works. */
  constructor(settings: Settings, busyClock: () => number, shareOfTick = SHARE_OF_TICK) {
    this.maxWrites = settings['net.writes_per_tick'];
    this.allowanceMs = shareOfTick * settings['world.tick_ms'];
    this.busyClock = busyClock;
    this.plannedAt = busyClock();
  }

  /** Call it once a tick. Returns the number of writes that the flushes until the next call can afford. */
  plan(): number {
    const { flushMs, writes } = this;
    const now = this.busyClock();
    const spareMs = this.allowanceMs - (now - this.plannedAt - flushMs);
    if (writes >= MIN_WRITES_TO_SAMPLE) this.msPerWrite += SMOOTHING * (flushMs / writes - this.msPerWrite);
    [this.plannedAt, this.flushMs, this.writes] = [now, 0, 0];
    return spareMs > 0 ? Math.min(this.maxWrites, Math.floor(spareMs / this.msPerWrite)) : 0;
  }

  /** Times `flush`, and returns its result: the number of writes. */
  time(flush: () => number): number {
    const begunAt = this.busyClock();
    const writes = flush();
    this.flushMs += this.busyClock() - begunAt;
    this.writes += writes;
    return writes;
  }
}
