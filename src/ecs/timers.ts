import { Buckets } from './buckets.ts';

const SLOTS = 2_048;

/** A timing wheel with one timer for each entity. A waiting timer is looked at once in 2,048 ticks. */
export class Timer {
  /** In game milliseconds. It stays readable after firing, so that a repeat can count from it and never drift. */
  readonly dueAt: Float64Array;
  private readonly slots: Buckets;
  private readonly tickMs: number;
  private readonly fired: number[] = [];
  private lastTick: number;

  constructor(capacity: number, tickMs: number, tick: number) {
    this.dueAt = new Float64Array(capacity);
    this.slots = new Buckets(SLOTS, capacity);
    this.tickMs = tickMs;
    this.lastTick = tick;
  }

  isSet(entity: number): boolean {
    return this.slots.has(entity);
  }

  /** Fires in the first tick at or after `dueAt` that has not been taken yet. */
  set(entity: number, dueAt: number): void {
    this.dueAt[entity] = dueAt;
    this.slots.put(entity, Math.max(Math.ceil(dueAt / this.tickMs), this.lastTick + 1) % SLOTS);
  }

  repeat(entity: number, periodMs: number): void {
    this.set(entity, this.dueAt[entity] + periodMs);
  }

  cancel(entity: number): void {
    this.slots.delete(entity);
  }

  /** The entities whose timers fire. Call it in every tick; the list is valid until the next call. */
  takeDue(tick: number): readonly number[] {
    const { fired, slots } = this;
    fired.length = 0;
    this.lastTick = tick;
    for (let entity = slots.first[tick % SLOTS]; entity !== 0; entity = slots.next[entity]) {
      if (this.dueAt[entity] <= tick * this.tickMs) fired.push(entity);
    }
    for (const entity of fired) slots.delete(entity);
    return fired;
  }
}
