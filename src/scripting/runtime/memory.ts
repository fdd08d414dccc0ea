import type { Random } from '../../base/random.ts';
import type { ScriptState } from '../../contracts/inspector.ts';
import type { World } from '../../engine/world.ts';
import type { Fields } from '../api/entities.ts';
import { describeFields, Records, shapeOf } from './records.ts';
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

  /** Takes on a new version's declarations. The fields and timers that it still has keep their values. */
  update({ state = {}, timers = [] }: { readonly state?: Fields; readonly timers?: readonly string[] }): void {
    const earlier = this.records;
    if (shapeOf(state) === earlier.shape) earlier.firstValues = state;
    else (this.records = new Records(state, this.capacity)).inherit(earlier);
    this.timers = new Map(timers.map((name) => [name, this.timers.get(name) ?? this.newTimer()]));
  }

  /** For the console. */
  describe(entity: number): ScriptState {
    const running = [...this.timers].filter(([, column]) => column.isSet(entity));
    return {
      state: describeFields(this.records.valuesOf(entity)),
      timersMs: Object.fromEntries(running.map(([name, column]) => [name, column.msLeft(entity)])),
    };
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
