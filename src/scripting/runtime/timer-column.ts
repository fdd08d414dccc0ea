import type { Random } from '../../base/random.ts';
import type { World } from '../../engine/world.ts';
import type { TimerOptions } from '../api/context.ts';
import { checkMs, checkOptions } from './checks.ts';

const OFF = 0;
const OPTIONS = ['jitterMs'];

function jitterOf(options: TimerOptions | undefined): number {
  if (options === undefined) return 0;
  // `every` may be called for each monster in each tick, so the full check is only for what looks wrong.
  if (typeof options !== 'object' || options === null) checkOptions(options, OPTIONS);
  for (const name in options) if (name !== 'jitterMs') checkOptions(options, OPTIONS);
  return checkMs('jitterMs', options.jitterMs ?? 0);
}

/** One named timer of a script, for each entity. Only those of awake monsters are ever looked at, so it needs no wheel. */
export class TimerColumn {
  private readonly dueAt: Float64Array;
  /** 0 for a timer that fires once. */
  private readonly periodMs: Float64Array;
  private readonly jitterMs: Float64Array;
  private readonly world: World;
  private readonly random: Random;

  constructor(world: World, random: Random, capacity: number) {
    this.dueAt = new Float64Array(capacity);
    this.periodMs = new Float64Array(capacity);
    this.jitterMs = new Float64Array(capacity);
    this.world = world;
    this.random = random;
  }

  isSet(entity: number): boolean {
    return this.dueAt[entity] !== OFF;
  }

  msLeft(entity: number): number {
    return Math.max(0, this.dueAt[entity] - this.world.now);
  }

  once(entity: number, ms: number, options: TimerOptions | undefined): void {
    this.dueAt[entity] = this.world.now + this.jittered(checkMs('ms', ms), jitterOf(options));
    this.periodMs[entity] = 0;
  }

  every(entity: number, ms: number, options: TimerOptions | undefined): void {
    const [periodMs, jitterMs] = [checkMs('ms', ms, 1), jitterOf(options)];
    const { dueAt } = this;
    const isRepeating = this.isSet(entity) && this.periodMs[entity] > 0;
    if (!isRepeating) dueAt[entity] = this.world.now + this.jittered(periodMs, jitterMs);
    else if (periodMs !== this.periodMs[entity])
      dueAt[entity] = Math.max(this.world.now, dueAt[entity] + periodMs - this.periodMs[entity]);
    this.periodMs[entity] = periodMs;
    this.jitterMs[entity] = jitterMs;
  }

  cancel(entity: number): void {
    this.dueAt[entity] = OFF;
  }

  /** Undefined if it is not set. */
  save(entity: number): [dueUnixMs: number, periodMs: number, jitterMs: number] | undefined {
    if (!this.isSet(entity)) return undefined;
    return [this.world.unixMsAtZero + this.dueAt[entity], this.periodMs[entity], this.jitterMs[entity]];
  }

  load(entity: number, saved: ReturnType<TimerColumn['save']>): void {
    if (!saved) return this.cancel(entity);
    // It may have come due before this world began, but must not land on `OFF`.
    this.dueAt[entity] = saved[0] - this.world.unixMsAtZero || -1;
    [, this.periodMs[entity], this.jitterMs[entity]] = saved;
  }

  /** Whether it fires now. A repeat counts from its due time, to avoid drift, unless the monster slept. With `keepsBeat` it does however late it is. */
  takeIfDue(entity: number, keepsBeat = false): boolean {
    const { now, tickMs } = this.world;
    const dueAt = this.dueAt[entity];
    if (dueAt === OFF || dueAt > now) return false;
    const periodMs = this.periodMs[entity];
    const lateMs = now - dueAt;
    const from = lateMs < tickMs ? dueAt : keepsBeat ? now - (lateMs % periodMs) : now;
    this.dueAt[entity] = periodMs === 0 ? OFF : from + this.jittered(periodMs, this.jitterMs[entity]);
    return true;
  }

  private jittered(ms: number, jitterMs: number): number {
    return jitterMs === 0 ? ms : Math.max(0, ms + this.random.between(-jitterMs, jitterMs));
  }
}
