import { inspect } from 'node:util';
import type { ScriptState } from '../../contracts/inspector.ts';
import type { ComponentDefinition, Field } from '../../ecs/component.ts';
import { f64, flag, object } from '../../ecs/component.ts';
import { objectColumn } from '../../ecs/object-column.ts';
import type { Fields } from '../api/entities.ts';
import { type FieldKind, kindOf } from '../api/schema.ts';

const OWNER = Symbol('owner');

interface Stored extends Fields {
  /** Its entity, or the values that it had when it lost that. */
  [OWNER]: number | Fields;
}

interface Column {
  readonly name: string;
  readonly kind: FieldKind;
  /** A collection's cell is undefined until it is first read. */
  readonly cells: unknown[];
  readonly written: Uint8Array;
}

/** For display, as a script's collection can hold anything. */
export const describeValue = (value: unknown, maxLength = 200): string =>
  inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true, depth: 3, customInspect: false })
    .replaceAll('[Object: null prototype] ', '')
    .slice(0, maxLength);

export function describeFields(fields: Fields): ScriptState['state'] {
  const describe = (value: Fields[string]): number | boolean | string => {
    if (typeof value === 'string') return value.slice(0, 200);
    // JSON would make null of NaN and the infinities.
    return typeof value === 'boolean' || Number.isFinite(value) ? (value as number | boolean) : describeValue(value);
  };
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, describe(value)]));
}

/** Equal for fields that have the same names and kinds. */
export function shapeOf(fields: Fields): string {
  return JSON.stringify(
    Object.entries(fields)
      .map(([name, value]) => `${name} ${kindOf(value)}`)
      .sort(),
  );
}

/** A script's fields as a component's. */
export function fieldsFor(firstValues: Fields): ComponentDefinition {
  const fieldFor = (type: string): Field => {
    if (type === 'object') return object({ summarise: (value) => describeValue(value) });
    return type === 'string' ? object() : type === 'boolean' ? flag() : f64();
  };
  return Object.fromEntries(Object.entries(firstValues).map(([name, value]) => [name, fieldFor(typeof value)]));
}

/** A plain object loses its prototype, as players can be named `constructor` or `__proto__`. */
const withoutPrototype = (value: unknown): unknown =>
  kindOf(value) === 'plain object' ? Object.setPrototypeOf(value, null) : value;

/**
 * For each entity, a record that reads and writes its cells in a script's columns. A record has the fields as its own
 * properties, so it can be spread, compared and kept like a plain object.
 */
export class Records {
  readonly shape: string;
  /** Called before a field is written, and when a collection is read, as that may then be changed in place. */
  onTouch: ((entity: number) => void) | undefined;
  private defaults: Fields;
  private readonly records: (Stored | undefined)[];
  private readonly hasValues: Uint8Array;
  private readonly columns: readonly Column[];
  private readonly properties: PropertyDescriptorMap;
  /** Makes plain objects with a hidden class of their own. From `{}`, a field name that two scripts use is ten times slower. */
  private readonly Plain = Object.assign(function Plain() {}, { prototype: Object.prototype });

  /** `store` has the columns of `fieldsFor`. Without it, the records get columns of their own. */
  constructor(firstValues: Fields, capacity: number, store?: Readonly<Record<string, unknown>>) {
    this.shape = shapeOf(firstValues);
    this.defaults = firstValues;
    this.records = objectColumn(capacity);
    this.hasValues = new Uint8Array(capacity);
    this.columns = Object.entries(fieldsFor(firstValues)).map(([name, field]) => ({
      name,
      kind: kindOf(firstValues[name]) as FieldKind,
      cells: (store?.[name] ?? field.createColumn({ capacity, tickMs: 0, firstTick: 0 })) as unknown[],
      written: new Uint8Array(capacity),
    }));
    this.properties = {
      ...Object.fromEntries(this.columns.map((column) => [column.name, this.accessorsOf(column)])),
      [inspect.custom]: { value: copyOfThis },
    };
  }

  get firstValues(): Fields {
    return this.defaults;
  }

  /** A field has its first value until it is written, so editing that value takes effect at once. */
  set firstValues(values: Fields) {
    for (const column of this.columns) {
      const [before, after] = [this.defaults[column.name], values[column.name]];
      if (before === after || typeof after === 'object') continue;
      // A write through `world.columns` leaves no mark but its value.
      for (let entity = 0; entity < this.hasValues.length; entity++)
        if (this.hasValues[entity] && !column.written[entity] && this.read(column, entity) === before)
          column.cells[entity] = after;
    }
    this.defaults = values;
  }

  /** Gives the entity first values, unless it has values. */
  add(entity: number): void {
    if (this.hasValues[entity]) return;
    this.reset(entity);
    this.hasValues[entity] = 1;
  }

  /** The same object until `delete`. It is sealed, so that a misspelt field is an error and not a lost write. */
  of(entity: number): Fields {
    return (this.records[entity] ??= this.create(entity));
  }

  /** As `{ ...of(entity) }`, without touching it. */
  valuesOf(entity: number): Fields {
    this.add(entity);
    return Object.fromEntries(this.columns.map((column) => [column.name, this.read(column, entity)]));
  }

  /** Sets the fields that `values` has, without touching it. They must be of the right kinds. */
  load(entity: number, values: Readonly<Record<string, unknown>>): void {
    this.add(entity);
    for (const { cells, name, written } of this.columns) {
      if (!Object.hasOwn(values, name)) continue;
      cells[entity] = withoutPrototype(values[name]);
      written[entity] = 1;
    }
  }

  isWritten(entity: number, field: string): boolean {
    return this.columns.some(({ name, written }) => name === field && written[entity] === 1);
  }

  /** Takes the values of the fields that an earlier version had too. */
  inherit(earlier: Records): void {
    const pairs = this.columns.flatMap((to) => {
      const from = earlier.columns.find(({ kind, name }) => name === to.name && kind === to.kind);
      return from ? [{ from, to }] : [];
    });
    const wanted = this.defaults;
    this.defaults = { ...wanted, ...Object.fromEntries(pairs.map(({ to }) => [to.name, earlier.defaults[to.name]])) };
    for (let entity = 0; entity < this.hasValues.length; entity++) {
      if (!earlier.hasValues[entity]) continue;
      this.add(entity);
      for (const { from, to } of pairs)
        [to.cells[entity], to.written[entity]] = [from.cells[entity], from.written[entity]];
    }
    this.firstValues = wanted;
  }

  reset(entity: number): void {
    for (const { cells, name, written } of this.columns) {
      const first = this.defaults[name];
      cells[entity] = typeof first === 'object' ? undefined : first;
      written[entity] = 0;
    }
  }

  /** A script that still holds the record keeps its values, and cannot reach whoever has the entity next. */
  delete(entity: number): void {
    const record = this.records[entity];
    // A script may have frozen it.
    if (record) Reflect.set(record, OWNER, this.valuesOf(entity));
    this.records[entity] = undefined;
    this.hasValues[entity] = 0;
  }

  private read({ cells, kind, name }: Column, entity: number): Fields[string] {
    if (kind === 'boolean') return cells[entity] !== 0;
    return (cells[entity] ??= withoutPrototype(structuredClone(this.defaults[name]))) as Fields[string];
  }

  private create(entity: number): Stored {
    this.add(entity);
    const record = Object.defineProperty(Reflect.construct(this.Plain, []), OWNER, { value: entity, writable: true });
    return Object.preventExtensions(Object.defineProperties(record, this.properties));
  }

  private accessorsOf(column: Column): PropertyDescriptor {
    const { cells, kind, name, written } = column;
    const isCollection = typeof this.defaults[name] === 'object';
    const touch = (entity: number): void => {
      this.onTouch?.(entity);
      written[entity] = 1;
    };
    const readCollection = (entity: number): unknown => {
      touch(entity);
      return this.read(column, entity);
    };
    return {
      enumerable: true,
      get(this: Stored) {
        const owner = this[OWNER];
        if (typeof owner !== 'number') return owner[name];
        if (isCollection) return readCollection(owner);
        return kind === 'boolean' ? cells[owner] !== 0 : cells[owner];
      },
      set(this: Stored, value: Fields[string]) {
        if (typeof value !== kind && kindOf(value) !== kind)
          throw new TypeError(
            `the field ${name} holds a ${kind}, and cannot be set to ${inspect(value, { depth: 0 })}`,
          );
        const owner = this[OWNER];
        if (typeof owner !== 'number') owner[name] = value;
        else {
          touch(owner);
          cells[owner] = value;
        }
      },
    };
  }
}

function copyOfThis(this: Fields): Fields {
  return { ...this };
}
