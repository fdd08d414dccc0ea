import { inspect } from 'node:util';
import type { ComponentDefinition, Field } from '../../ecs/component.ts';
import { f64, flag, object } from '../../ecs/component.ts';
import { objectColumn } from '../../ecs/object-column.ts';
import type { Fields } from '../api/entities.ts';

const OWNER = Symbol('owner');

interface Stored extends Fields {
  /** Its entity, or the values that it had when it lost that. */
  [OWNER]: number | Fields;
}

/** What must stay the same for values to survive a reload. */
export function shapeOf(fields: Fields): string {
  return JSON.stringify(
    Object.entries(fields)
      .map(([name, value]) => `${name} ${typeof value}`)
      .sort(),
  );
}

/** A script's fields as a component's. */
export function fieldsFor(firstValues: Fields): ComponentDefinition {
  const fieldFor = (type: string): Field => (type === 'string' ? object() : type === 'boolean' ? flag() : f64());
  return Object.fromEntries(Object.entries(firstValues).map(([name, value]) => [name, fieldFor(typeof value)]));
}

/**
 * For each entity, a record that reads and writes its cells in a script's columns. A record has the fields as its own
 * properties, so it can be spread, compared and kept like a plain object.
 */
export class Records {
  readonly shape: string;
  private defaults: Fields;
  private readonly records: (Stored | undefined)[];
  private readonly columns: readonly { name: string; cells: unknown[]; written: Uint8Array }[];
  private readonly properties: PropertyDescriptorMap;
  /** Makes plain objects with a hidden class of their own. From `{}`, a field name that two scripts use is ten times slower. */
  private readonly Plain = Object.assign(function Plain() {}, { prototype: Object.prototype });

  /** `store` has the columns of `fieldsFor`. Without it, the records get columns of their own. */
  constructor(firstValues: Fields, capacity: number, store?: Readonly<Record<string, unknown>>) {
    this.shape = shapeOf(firstValues);
    this.defaults = firstValues;
    this.records = objectColumn(capacity);
    this.columns = Object.entries(fieldsFor(firstValues)).map(([name, field]) => ({
      name,
      cells: (store?.[name] ?? field.createColumn({ capacity, tickMs: 0, firstTick: 0 })) as unknown[],
      written: new Uint8Array(capacity),
    }));
    this.properties = {
      ...Object.fromEntries(
        this.columns.map((column) => [column.name, accessorsOf(column, typeof firstValues[column.name])]),
      ),
      [inspect.custom]: { value: copyOfThis },
    };
  }

  get firstValues(): Fields {
    return this.defaults;
  }

  /** A field has its first value until it is written, so editing that value takes effect at once. */
  set firstValues(values: Fields) {
    const edited = this.columns.filter(({ name }) => values[name] !== this.defaults[name]);
    for (const { cells, name, written } of edited)
      for (let entity = 0; entity < written.length; entity++)
        if (this.records[entity] && !written[entity]) cells[entity] = values[name];
    this.defaults = values;
  }

  /** The same object until `delete`. It is sealed, so that a misspelt field is an error and not a lost write. */
  of(entity: number): Fields {
    return (this.records[entity] ??= this.create(entity));
  }

  reset(entity: number): void {
    for (const { cells, name, written } of this.columns) {
      cells[entity] = this.defaults[name];
      written[entity] = 0;
    }
  }

  /** A script that still holds the record keeps its values, and cannot reach whoever has the entity next. */
  delete(entity: number): void {
    const record = this.records[entity];
    if (!record) return;
    // A script may have frozen it.
    Reflect.set(record, OWNER, { ...record });
    this.records[entity] = undefined;
  }

  private create(entity: number): Stored {
    this.reset(entity);
    const record = Object.defineProperty(Reflect.construct(this.Plain, []), OWNER, { value: entity, writable: true });
    return Object.preventExtensions(Object.defineProperties(record, this.properties));
  }
}

function accessorsOf({ cells, name, written }: Records['columns'][number], type: string): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Stored) {
      const owner = this[OWNER];
      if (typeof owner !== 'number') return owner[name];
      return type === 'boolean' ? cells[owner] === 1 : cells[owner];
    },
    set(this: Stored, value: Fields[string]) {
      if (typeof value !== type)
        throw new TypeError(`the field ${name} holds a ${type}, and cannot be set to ${inspect(value, { depth: 0 })}`);
      const owner = this[OWNER];
      if (typeof owner !== 'number') owner[name] = value;
      else {
        cells[owner] = value;
        written[owner] = 1;
      }
    },
  };
}

function copyOfThis(this: Fields): Fields {
  return { ...this };
}
