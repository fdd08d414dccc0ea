import type { Hash } from 'node:crypto';
import { findRepeated } from '../base/repeated.ts';
import type { ComponentDefinition, Field, StoreOf, WorldSize } from './component.ts';
import { EntitySet } from './entity-set.ts';

type Definitions = Readonly<Record<string, ComponentDefinition>>;
type Data = Record<string, unknown>;

export type StoresOf<All extends Definitions> = { readonly [Name in keyof All]: StoreOf<All[Name]> };

/** A field, with its cells in one world. */
export interface Column {
  readonly component: string;
  readonly name: string;
  readonly field: Field;
  readonly cells: unknown;
}

function read({ cells, field }: Column, entity: number): unknown {
  return field.access ? field.access.get(cells, entity) : (cells as unknown[])[entity];
}

function write({ cells, field }: Column, entity: number, value: unknown): void {
  if (field.access) field.access.set(cells, entity, value as number);
  else (cells as unknown[])[entity] = value;
}

/** What the inspector and the state hash see of a cell. */
export function summaryOf(column: Column, entity: number): unknown {
  const value = read(column, entity);
  return value !== undefined && column.field.summarise ? column.field.summarise(value) : value;
}

export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (part instanceof Map || part instanceof Set ? [...part] : part));

function shiftTimes({ field }: Column, value: unknown, ms: number): unknown {
  if (field.type === 'time') return Number(value) + ms;
  return field.shiftTimes ? field.shiftTimes(value, ms) : value;
}

const holdsTimes = ({ field }: Column): boolean => field.type === 'time' || field.type === 'times';

/** A component that a script defined. */
export interface AddedStore {
  /** Not in bitecs, whose bookkeeping would be left half done if the watchdog stopped the script inside it. */
  readonly holders: EntitySet;
  readonly columns: Readonly<Record<string, unknown>>;
}

interface SavedColumn extends Column {
  /** `position.x` has the parent `position` and the key `x`. */
  readonly parents: readonly string[];
  readonly key: string;
}

/** One world's component stores, and all that follows from their declarations. */
export class ComponentRegistry<All extends Definitions = Definitions> {
  readonly stores: StoresOf<All>;
  private readonly size: WorldSize;
  private readonly columnsByStore = new Map<object, readonly Column[]>();
  private readonly columns: readonly Column[];
  private readonly savedValues: readonly SavedColumn[];
  private readonly savedTimes: readonly SavedColumn[];
  private readonly handedOff: readonly Column[];
  private readonly setsAndTimers: readonly Column[];
  /** Those that were defined at run time, by name. */
  private readonly added = new Map<string, AddedStore>();

  constructor(definitions: All, size: WorldSize) {
    this.size = size;
    const stores = Object.entries(definitions).map(([name, fields]) => [name, this.createStore(name, fields)]);
    this.stores = Object.fromEntries(stores) as StoresOf<All>;
    this.columns = [...this.columnsByStore.values()].flat();
    this.setsAndTimers = this.columns.filter(({ field }) => field.access);

    const saved = this.columns.filter(({ field }) => field.saved !== undefined);
    const paths = saved.map(({ field }) => field.saved ?? '');
    const twice = findRepeated(paths);
    if (twice) throw new Error(`two fields are saved as ${twice}`);
    const located = saved.map((column, index): SavedColumn => {
      const parents = holdsTimes(column) ? [paths[index]] : paths[index].split('.');
      return { ...column, key: parents.pop() ?? '', parents };
    });
    this.savedTimes = located.filter(holdsTimes);
    this.savedValues = located.filter((column) => !holdsTimes(column));
    // Other saved fields arrive by way of the store. Times do not, as it keeps them by the wall clock.
    this.handedOff = [...this.columns.filter(({ field }) => field.handedOff), ...this.savedTimes];
  }

  /**
   * Adds a component to a running world, in place of any that was added under that name. It is not in the state hash,
   * because what a script has written when the watchdog stops it depends on the machine.
   */
  define(name: string, fields: ComponentDefinition): AddedStore {
    const added = { holders: new EntitySet(this.size.capacity), columns: this.createStore(name, fields) };
    this.columnsByStore.delete(this.added.get(name)?.columns ?? {});
    this.added.set(name, added);
    return added;
  }

  /** The stores of the added components that the entity has. */
  addedTo(entity: number): object[] {
    return [...this.added.values()].flatMap(({ columns, holders }) => (holders.has(entity) ? [columns] : []));
  }

  columnsOf(store: object): readonly Column[] {
    return this.columnsByStore.get(store) ?? [];
  }

  readPublic(store: object, entity: number): Data {
    const fields: Data = {};
    for (const column of this.columnsOf(store)) if (column.field.public) fields[column.name] = read(column, entity);
    return fields;
  }

  /** Gives every field of the component its initial value. */
  reset(store: object, entity: number): void {
    for (const column of this.columnsOf(store))
      if (!column.field.survivesReuse) write(column, entity, column.field.initial());
  }

  /** Takes the entity out of every dense set and timer, so that no system finds it. Its other fields can still be read. */
  deactivate(entity: number): void {
    for (const column of this.setsAndTimers) write(column, entity, column.field.initial());
  }

  /** Lets go of what a removed component held. */
  release(store: object, entity: number): void {
    for (const column of this.columnsOf(store)) {
      if (column.field.type === 'object' || column.field.type === 'times') write(column, entity, undefined);
      else if (column.field.access) write(column, entity, column.field.initial());
    }
  }

  /** The saved fields but for times, as plain data that later ticks do not change. */
  save(entity: number, now = 0): Data {
    const state: Data = {};
    for (const column of this.savedValues) {
      const { field, key, parents } = column;
      let holder = state;
      for (const parent of parents) holder = (holder[parent] ??= {}) as Data;
      const value = shiftTimes(column, read(column, entity), -now);
      const saved = field.toSaved ? field.toSaved(value) : value;
      if (saved !== undefined) holder[key] = saved;
    }
    return state;
  }

  /** A field that the state lacks, as when it was stored by an earlier version, keeps its initial value. */
  load(entity: number, state: object, now = 0): void {
    for (const column of this.savedValues) {
      const { field, key, parents } = column;
      const value = parents.reduce((holder, parent) => (holder[parent] ?? {}) as Data, state as Data)[key];
      if (value !== undefined)
        write(column, entity, shiftTimes(column, field.fromSaved ? field.fromSaved(value) : value, now));
    }
  }

  /** The milliseconds that are left of each saved time. Undefined if all have passed. */
  saveTimes(entity: number, now: number): Record<string, number> | undefined {
    let running: Record<string, number> | undefined;
    const keep = (key: string, at: number): void => {
      if (at > now) (running ??= {})[key] = Math.ceil(at - now);
    };
    for (const column of this.savedTimes) {
      const value = read(column, entity) as number | Map<number, number> | undefined;
      if (typeof value === 'number') keep(column.key, value);
      else if (value) for (const [number, at] of value) keep(`${column.key} ${number}`, at);
    }
    return running;
  }

  loadTimes(entity: number, now: number, running: Readonly<Record<string, number>>): void {
    for (const [name, leftMs] of Object.entries(running)) {
      const [key, number] = name.split(' ');
      const column = this.savedTimes.find((saved) => saved.key === key);
      if (column?.field.type === 'time') write(column, entity, now + leftMs);
      else if (column)
        write(column, entity, new Map(read(column, entity) as Map<number, number>).set(Number(number), now + leftMs));
    }
  }

  /** In the order of declaration, which every process of a cluster shares. */
  serialiseHandoff(entity: number, now: number): unknown[] {
    return this.handedOff.map((column) => shiftTimes(column, read(column, entity), -now));
  }

  applyHandoff(entity: number, now: number, values: readonly unknown[]): void {
    for (const [index, column] of this.handedOff.entries())
      write(column, entity, shiftTimes(column, values[index], now));
  }

  updateHash(hash: Hash): void {
    for (const column of this.columns.filter(({ field }) => !field.hidden)) {
      if (ArrayBuffer.isView(column.cells)) hash.update(column.cells as Uint8Array);
      else this.hashCellByCell(hash, column);
    }
  }

  private createStore(component: string, fields: ComponentDefinition): Record<string, unknown> {
    const columns = Object.entries(fields).map(
      ([name, field]): Column => ({ component, name, field, cells: field.createColumn(this.size) }),
    );
    const store = Object.fromEntries(columns.map(({ cells, name }) => [name, cells]));
    this.columnsByStore.set(store, columns);
    return store;
  }

  private hashCellByCell(hash: Hash, column: Column): void {
    const blank = column.field.access && column.field.initial();
    for (let entity = 0; entity < this.size.capacity; entity++)
      if (read(column, entity) !== blank) hash.update(`${entity}${toJson(summaryOf(column, entity))}`);
  }
}
