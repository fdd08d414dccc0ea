import type { Settings } from '../settings/schema.ts';

/** News about others goes out early only while it fits in this share of a tick. The rest is headroom. */
const SHARE_OF_TICK = 0.5;
/** How far the estimate moves towards each new measurement. */
const SMOOTHING = 0.1;
/** With fewer, the fixed cost of a flush would pass for that of its writes. */
const FEWEST_WRITES_TO_LEARN_FROM = 32;

/** Works out how many clients there is time to write to, from what this tick and recent writes have cost. */
export class FlushPace {
  private readonly mostWrites: number;
  private readonly allowanceMs: number;
  private readonly busyClock: () => number;
  private msPerWrite = 0;
  private begunAt = 0;
  private endedAt: number;

  /** `busyClock` advances only while this thread works. */
  constructor(settings: Settings, busyClock: () => number) {
    this.mostWrites = settings['net.writes_per_tick'];
    this.allowanceMs = SHARE_OF_TICK * settings['world.tick_ms'];
    this.busyClock = busyClock;
    this.endedAt = busyClock();
  }

  /** Gives the number of writes that the flush can afford. */
  begin(): number {
    this.begunAt = this.busyClock();
    const spareMs = this.allowanceMs - (this.begunAt - this.endedAt);
    return spareMs > 0 ? Math.min(this.mostWrites, Math.floor(spareMs / this.msPerWrite)) : 0;
  }

  end(writes: number): void {
    this.endedAt = this.busyClock();
    if (writes < FEWEST_WRITES_TO_LEARN_FROM) return;
    this.msPerWrite += SMOOTHING * ((this.endedAt - this.begunAt) / writes - this.msPerWrite);
  }
}
