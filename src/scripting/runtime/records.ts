import { inspect } from 'node:util';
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

/**
 * A script's fields, as a column each, with a record for each entity that reads and writes them. A record has the
 * fields as its own properties, so it can be spread, compared and kept like a plain object.
 */
export class Records {
  readonly shape: string;
  /** A field reads as its first value until it is written, so editing that value takes effect at once. */
  firstValues: Fields;
  private readonly records: (Stored | undefined)[];
  /** By field, then by entity. */
  private readonly written: Uint8Array[] = [];
  private readonly properties: PropertyDescriptorMap;
  /** Makes plain objects with a hidden class of their own. From `{}`, a field name that two scripts use is ten times slower. */
  private readonly Plain = Object.assign(function Plain() {}, { prototype: Object.prototype });

  constructor(firstValues: Fields, capacity: number) {
    this.shape = shapeOf(firstValues);
    this.firstValues = firstValues;
    this.records = objectColumn(capacity);
    this.properties = {
      ...Object.fromEntries(Object.keys(firstValues).map((name) => [name, this.addColumn(name, capacity)])),
      [inspect.custom]: { value: copyOfThis },
    };
  }

  /** The same object until `delete`. It is sealed, so that a misspelt field is an error and not a lost write. */
  of(entity: number): Fields {
    return (this.records[entity] ??= this.create(entity));
  }

  reset(entity: number): void {
    for (const written of this.written) written[entity] = 0;
  }

  /** A script that still holds the record keeps its values, and cannot reach whoever has the entity next. */
  delete(entity: number): void {
    const record = this.records[entity];
    if (!record) return;
    // A script may have frozen it.
    Reflect.set(record, OWNER, { ...record });
    this.records[entity] = undefined;
    this.reset(entity);
  }

  private create(entity: number): Stored {
    const record = Object.defineProperty(Reflect.construct(this.Plain, []), OWNER, { value: entity, writable: true });
    return Object.preventExtensions(Object.defineProperties(record, this.properties));
  }

  /** Returns the accessors of the field. */
  private addColumn(name: string, capacity: number): PropertyDescriptor {
    const type = typeof this.firstValues[name];
    const firstValue = (): unknown => this.firstValues[name];
    const cells: Record<number, unknown> = type === 'string' ? {} : new Float64Array(capacity);
    const written = new Uint8Array(capacity);
    this.written.push(written);
    return {
      enumerable: true,
      get(this: Stored) {
        const owner = this[OWNER];
        if (typeof owner !== 'number') return owner[name];
        if (written[owner] === 0) return firstValue();
        return type === 'boolean' ? cells[owner] === 1 : cells[owner];
      },
      set(this: Stored, value: Fields[string]) {
        if (typeof value !== type) {
          throw new TypeError(
            `the field ${name} holds a ${type}, and cannot be set to ${inspect(value, { depth: 0 })}`,
          );
        }
        const owner = this[OWNER];
        if (typeof owner !== 'number') owner[name] = value;
        else {
          cells[owner] = value;
          written[owner] = 1;
        }
      },
    };
  }
}

function copyOfThis(this: Fields): Fields {
  return { ...this };
}
