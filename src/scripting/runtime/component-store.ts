import { EntitySet } from '../../ecs/entity-set.ts';
import { isInPlay, isPlayer, markUnsaved } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Fields } from '../api/entities.ts';
import { fieldsFor, Records } from './records.ts';
import type { Saved, SavedChanges } from './saved-changes.ts';
import { encode, loadSaved, mergeSaved } from './saved-json.ts';

const MAX_COMPONENT_BYTES = 16 * 1_024;
const MAX_CHARACTER_BYTES = 64 * 1_024;

/** What a query needs of a component, built in or not. */
export interface Source {
  has(entity: number): boolean;
  read(entity: number): object;
  /** `run` changes whenever the engine may have written to them. */
  columns(run: number): object;
}

export interface DataDefinition {
  readonly name: string;
  readonly fields: Fields;
  readonly saved?: boolean;
}

/** A script's component in the world's registry. */
export class ComponentStore implements Source, Saved {
  readonly records: Records;
  readonly isSaved: boolean;
  private readonly world: World;
  private readonly name: string;
  private readonly holders: EntitySet;
  private readonly typedColumns: object;
  private readonly changes: SavedChanges;

  /** It takes over from the store of an `earlier` definition. */
  constructor(world: World, changes: SavedChanges, definition: DataDefinition, earlier?: ComponentStore) {
    const { name, fields, saved = false } = definition;
    const { columns, holders } = world.registry.define(name, fieldsFor(fields));
    this.records = new Records(fields, world.capacity, columns);
    this.isSaved = saved;
    this.world = world;
    this.name = name;
    this.holders = holders;
    this.changes = changes;
    this.typedColumns = Object.freeze(
      Object.fromEntries(Object.entries(columns).filter(([, cells]) => ArrayBuffer.isView(cells))),
    );
    if (earlier) this.records.inherit(earlier.records);
    for (const holder of earlier?.holders.members.subarray(0, earlier.holders.size) ?? []) holders.add(holder);
    if (!saved) return;

    this.records.onTouch = (entity) => this.touch(entity);
    for (let entity = 1; entity < world.capacity; entity++) {
      if (!isPlayer(world, entity)) continue;
      if (this.stored(entity) !== undefined) this.restore(entity);
      else if (this.has(entity)) this.touch(entity);
    }
  }

  has(entity: number): boolean {
    return this.holders.has(entity);
  }

  read(entity: number): Fields {
    return this.records.of(entity);
  }

  columns(): object {
    if (this.isSaved) throw new TypeError(`${this.name} is saved, so it has no columns; use world.get`);
    return this.typedColumns;
  }

  add(entity: number): void {
    if (this.has(entity)) return;
    this.touch(entity);
    this.records.add(entity);
    this.holders.add(entity);
    this.world.lifeChanges.add(entity);
  }

  remove(entity: number): void {
    if (this.has(entity)) this.touch(entity);
    this.unload(entity);
  }

  /** As `remove`, but what is stored stays. */
  unload(entity: number): void {
    if (!this.has(entity)) return;
    this.holders.delete(entity);
    this.records.delete(entity);
    this.world.lifeChanges.add(entity);
  }

  stored(player: number): string | undefined {
    const all = this.world.components.ScriptData.saved[player] ?? {};
    return Object.hasOwn(all, this.name) ? all[this.name] : undefined;
  }

  serialise(player: number): string | undefined {
    if (!this.has(player)) return undefined;
    const before = this.stored(player);
    const json = encode(this.name, mergeSaved(this.records, player, before), MAX_COMPONENT_BYTES);
    if (json.length <= (before?.length ?? 0)) return json;
    const all = { ...this.world.components.ScriptData.saved[player], [this.name]: json };
    const bytes = Buffer.byteLength(Object.entries(all).flat().join(''));
    if (bytes <= MAX_CHARACTER_BYTES) return json;
    throw new RangeError(
      `${this.name} cannot be saved: the character's saved components would take ${bytes} bytes, and the limit is ${MAX_CHARACTER_BYTES}`,
    );
  }

  store(player: number, json: string | undefined): void {
    const { saved } = this.world.components.ScriptData;
    const { [this.name]: _before, ...others } = saved[player] ?? {};
    saved[player] = json === undefined ? others : { ...others, [this.name]: json };
    // One who has just left is saved for the last time at the end of this tick.
    if (isInPlay(this.world, player)) markUnsaved(this.world, player);
  }

  restore(player: number): void {
    const json = this.stored(player);
    if (json === undefined) return this.unload(player);
    loadSaved(this.records, player, json);
    this.holders.add(player);
    this.world.lifeChanges.add(player);
  }

  private touch(entity: number): void {
    if (this.isSaved && isPlayer(this.world, entity)) this.changes.touch(this, entity);
  }
}
