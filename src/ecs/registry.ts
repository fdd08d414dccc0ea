import type { Hash } from 'node:crypto';
import type { ComponentDefinition, Field, StoreOf } from './component.ts';

type Definitions = Readonly<Record<string, ComponentDefinition>>;
type Data = Record<string, unknown>;

export type StoresOf<All extends Definitions> = { readonly [Name in keyof All]: StoreOf<All[Name]> };

/** A field, with its cells in one world. */
export interface Column {
  readonly component: string;
  readonly name: string;
  readonly field: Field;
  readonly cells: unknown[];
}

/** What the inspector and the state hash see of a cell. */
export function summaryOf({ cells, field }: Column, entity: number): unknown {
  const value = cells[entity];
  return value !== undefined && field.summarise ? field.summarise(value) : value;
}

export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (part instanceof Map || part instanceof Set ? [...part] : part));

/** One world's component stores, and all that follows from their declarations. */
export class ComponentRegistry<All extends Definitions = Definitions> {
  readonly stores: StoresOf<All>;
  private readonly columnsByStore = new Map<object, readonly Column[]>();
  private readonly columns: readonly Column[];
  private readonly savedValues: readonly (Column & { readonly parents: readonly string[]; readonly key: string })[];
  private readonly savedTimes: readonly (readonly [key: string, cells: number[]])[];
  private readonly handedOff: readonly Column[];

  constructor(definitions: All, capacity: number) {
    const stores = Object.entries(definitions).map(([component, fields]) => {
      const columns = Object.entries(fields).map(
        ([name, field]): Column => ({ component, name, field, cells: field.createColumn(capacity) as unknown[] }),
      );
      const store = Object.fromEntries(columns.map(({ cells, name }) => [name, cells]));
      this.columnsByStore.set(store, columns);
      return [component, store];
    });
    this.stores = Object.fromEntries(stores) as StoresOf<All>;
    this.columns = [...this.columnsByStore.values()].flat();

    const saved = this.columns.flatMap((column) => (column.field.saved ? [[column.field.saved, column] as const] : []));
    const twice = saved.find(([key], index) => saved.findIndex(([other]) => other === key) !== index);
    if (twice) throw new Error(`two fields are saved as ${twice[0]}`);
    this.savedTimes = saved.flatMap(([key, { cells, field }]) =>
      field.type === 'time' ? [[key, cells as number[]]] : [],
    );
    this.savedValues = saved.flatMap(([path, column]) => {
      const parents = path.split('.');
      return column.field.type === 'time' ? [] : [{ ...column, key: parents.pop() ?? '', parents }];
    });
    // Other saved fields arrive by way of the store. Times do not, as it keeps them by the wall clock.
    this.handedOff = this.columns.filter(({ field }) => field.handedOff || (field.saved && field.type === 'time'));
  }

  columnsOf(store: object): readonly Column[] {
    return this.columnsByStore.get(store) ?? [];
  }

  /** Gives every field of the component its initial value. */
  reset(store: object, entity: number): void {
    for (const { cells, field } of this.columnsOf(store)) if (!field.survivesReuse) cells[entity] = field.initial();
  }

  /** Lets go of the objects that a removed component held. */
  release(store: object, entity: number): void {
    for (const { cells, field } of this.columnsOf(store)) if (field.type === 'object') cells[entity] = undefined;
  }

  /** The saved fields but for times, as plain data that later ticks do not change. */
  save(entity: number): Data {
    const state: Data = {};
    for (const { cells, field, key, parents } of this.savedValues) {
      let holder = state;
      for (const parent of parents) holder = (holder[parent] ??= {}) as Data;
      holder[key] = field.toSaved ? field.toSaved(cells[entity]) : cells[entity];
    }
    return state;
  }

  /** A field that the state lacks, as when it was stored by an earlier version, keeps its initial value. */
  load(entity: number, state: object): void {
    for (const { cells, field, key, parents } of this.savedValues) {
      const value = parents.reduce((holder, parent) => (holder[parent] ?? {}) as Data, state as Data)[key];
      if (value !== undefined) cells[entity] = field.fromSaved ? field.fromSaved(value) : value;
    }
  }

  /** The milliseconds that are left of each saved time. Undefined if all have passed. */
  saveTimes(entity: number, now: number): Record<string, number> | undefined {
    let left: Record<string, number> | undefined;
    for (const [key, cells] of this.savedTimes)
      if (cells[entity] > now) (left ??= {})[key] = Math.ceil(cells[entity] - now);
    return left;
  }

  loadTimes(entity: number, now: number, left: Readonly<Record<string, number>>): void {
    for (const [key, cells] of this.savedTimes) if (key in left) cells[entity] = now + left[key];
  }

  /** In the order of declaration, which every process of a cluster shares. */
  serialiseHandoff(entity: number, now: number): unknown[] {
    return this.handedOff.map(({ cells, field }) =>
      field.type === 'time' ? Number(cells[entity]) - now : cells[entity],
    );
  }

  applyHandoff(entity: number, now: number, values: readonly unknown[]): void {
    for (const [index, { cells, field }] of this.handedOff.entries())
      cells[entity] = field.type === 'time' ? now + Number(values[index]) : values[index];
  }

  updateHash(hash: Hash): void {
    for (const column of this.columns) {
      const { cells, field } = column;
      if (field.hidden) continue;
      if (ArrayBuffer.isView(cells)) hash.update(cells as unknown as Uint8Array);
      else
        for (let entity = 0; entity < cells.length; entity++)
          if (cells[entity] !== undefined) hash.update(`${entity}${toJson(summaryOf(column, entity))}`);
    }
  }
}
