import type { Random } from '../../base/random.ts';
import type { World } from '../../engine/world.ts';
import type { Fields } from '../api/entities.ts';
import { Records, shapeOf } from './records.ts';
import { TimerColumn } from './timer-column.ts';

/** A script's state and timers, which outlive its reloads. */
export class Memory {
  records: Records;
  timers = new Map<string, TimerColumn>();
  private readonly newTimer: () => TimerColumn;
  private readonly capacity: number;

  constructor(world: World, random: Random, capacity: number) {
    this.records = new Records({}, capacity);
    this.newTimer = () => new TimerColumn(world, random, capacity);
    this.capacity = capacity;
  }

  /** Takes on a new version's declarations. Returns false if its state has another shape, and all was forgotten. */
  update({ state = {}, timers = [] }: { readonly state?: Fields; readonly timers?: readonly string[] }): boolean {
    const isKept = shapeOf(state) === this.records.shape;
    if (isKept) this.records.firstValues = state;
    else this.records = new Records(state, this.capacity);
    this.timers = new Map(timers.map((name) => [name, (isKept && this.timers.get(name)) || this.newTimer()]));
    return isKept;
  }

  reset(entity: number): void {
    this.records.reset(entity);
    for (const timer of this.timers.values()) timer.cancel(entity);
  }

  /** As `reset`, for an entity that begins another life. */
  delete(entity: number): void {
    this.records.delete(entity);
    this.reset(entity);
  }
}
