import type { Settings } from '../../settings/schema.ts';

/** A tick that uses more of its budget than this leaves no room for newcomers. */
const CROWDED_SHARE = 0.9;

/** How many queued players may enter in a tick. The rate halves after an overloaded tick, and otherwise grows by one. */
export class AdmissionPace {
  private readonly maxPerTick: number;
  /** One a second, so that a GM can get in to see what is wrong. */
  private readonly minPerTick: number;
  private readonly crowdedMs: number;
  private perTick: number;
  private earned = 0;

  constructor(settings: Settings) {
    this.maxPerTick = settings['limits.admissions_per_tick'];
    this.minPerTick = settings['world.tick_ms'] / 1_000;
    this.crowdedMs = CROWDED_SHARE * settings['world.tick_ms'];
    this.perTick = this.maxPerTick;
  }

  noteTick(ms: number): void {
    this.perTick =
      ms > this.crowdedMs ? Math.max(this.minPerTick, this.perTick / 2) : Math.min(this.maxPerTick, this.perTick + 1);
  }

  /** Call it once a tick. */
  take(): number {
    this.earned = (this.earned % 1) + this.perTick;
    return Math.floor(this.earned);
  }
}
