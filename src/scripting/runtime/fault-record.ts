import type { World } from '../../engine/world.ts';

const MINUTE_MS = 60_000;
/** The pause doubles with each failure, because trying an endless loop again costs every player a late tick. */
const MIN_PAUSE_MS = 10_000;
const MAX_PAUSE_MS = 10 * MINUTE_MS;
/** After this much running a version is no longer new, and a fault in it does not bring back an old one. */
const PROBATION_MS = 60 * MINUTE_MS;

/** How one version of a script has done. */
export class FaultRecord {
  private readonly world: World;
  private runs = 0;
  private pauseMs = 0;
  private failedAt = Number.NEGATIVE_INFINITY;
  private thrownAt: number[] = [];

  constructor(world: World) {
    this.world = world;
  }

  /** It has neither thrown nor failed in the last minute. */
  get isClean(): boolean {
    return this.world.now - Math.max(this.failedAt, ...this.thrownAt) >= MINUTE_MS;
  }

  get hasRun(): boolean {
    return this.runs > 0;
  }

  get isNew(): boolean {
    return this.runs * this.world.tickMs < PROBATION_MS;
  }

  noteRun(): void {
    this.runs++;
  }

  /** Returns how often it has thrown in the last minute. */
  noteThrow(): number {
    const { now } = this.world;
    this.thrownAt = [...this.thrownAt.filter((time) => now - time < MINUTE_MS), now];
    return this.thrownAt.length;
  }

  /** Returns how long to switch it off for. */
  noteFailure(): number {
    const hasRecovered = this.world.now - this.failedAt >= this.pauseMs + MAX_PAUSE_MS;
    this.failedAt = this.world.now;
    return (this.pauseMs = hasRecovered ? MIN_PAUSE_MS : Math.min(MAX_PAUSE_MS, 2 * this.pauseMs));
  }

  reset(): void {
    Object.assign(this, new FaultRecord(this.world));
  }
}
