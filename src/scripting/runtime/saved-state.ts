// Saved data that belongs to no player: a system's state and timers, and resources.
import type { World } from '../../engine/world.ts';
import type { Records } from './records.ts';
import { type Saved, type SavedChanges, WORLD } from './saved-changes.ts';
import { decode, encode, loadSaved, mergeSaved } from './saved-json.ts';
import type { TimerColumn } from './timer-column.ts';

const MAX_BYTES = 64 * 1_024;
const MAX_KEYS = 10_000;

export interface StateName {
  readonly kind: 'system' | 'timers' | 'resource';
  readonly name: string;
  /** Only one zone of a cluster has it. */
  readonly hasHome?: boolean;
}

abstract class SavedForWorld implements Saved {
  protected readonly world: World;
  private readonly name: string;
  private readonly sharedKey: string;
  private readonly key: string;

  constructor(world: World, { kind, name, hasHome }: StateName) {
    this.world = world;
    this.name = name;
    this.sharedKey = `${kind} ${name}`;
    this.key = world.area && !hasHome ? `${world.area.name}/${this.sharedKey}` : this.sharedKey;
  }

  abstract restore(): void;
  protected abstract fields(): Record<string, unknown>;

  /** Each zone of a new cluster begins with what the single process saved. */
  stored(): string | undefined {
    return this.world.savedStates.get(this.key) ?? this.world.savedStates.get(this.sharedKey);
  }

  serialise(): string {
    const { savedStates } = this.world;
    if (savedStates.size >= MAX_KEYS && !savedStates.has(this.key))
      throw new RangeError(`${this.name} cannot be saved: the store has ${MAX_KEYS} saved states already`);
    return encode(this.name, this.fields(), MAX_BYTES);
  }

  store(_: number, json: string): void {
    this.world.savedStates.set(this.key, json);
    this.world.unsavedStates.add(this.key);
  }

  /** Loads what is stored. If nothing is, it keeps what it holds, and returns false. */
  open(): boolean {
    if (this.stored() !== undefined) this.restore();
    return this.stored() !== undefined;
  }
}

export class SavedState extends SavedForWorld {
  private readonly records: Records;

  constructor(world: World, name: StateName, records: Records, changes: SavedChanges) {
    super(world, name);
    this.records = records;
    records.onTouch = () => changes.touch(this, WORLD);
  }

  restore(): void {
    loadSaved(this.records, WORLD, this.stored());
  }

  protected fields(): Record<string, unknown> {
    return mergeSaved(this.records, WORLD, this.stored());
  }
}

/** Each is stored with the wall time at which it is due. */
export class SavedTimers extends SavedForWorld {
  private readonly timers: ReadonlyMap<string, TimerColumn>;

  constructor(world: World, name: StateName, timers: ReadonlyMap<string, TimerColumn>) {
    super(world, name);
    this.timers = timers;
  }

  restore(): void {
    const stored = decode(this.stored());
    for (const [name, timer] of this.timers) timer.load(WORLD, stored[name] as ReturnType<TimerColumn['save']>);
  }

  protected fields(): Record<string, unknown> {
    const stored = decode(this.stored());
    for (const [name, timer] of this.timers) stored[name] = timer.save(WORLD);
    return stored;
  }
}
