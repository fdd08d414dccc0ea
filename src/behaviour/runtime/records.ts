import { inspect } from 'node:util';
import { objectColumn } from '../../../components/object-column.ts';
import type { Fields } from '../api/entities.ts';

const VALUES = Symbol('values');

interface Stored extends Fields {
  /** In the order of the fields. Undefined until written. */
  [VALUES]: unknown[];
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
 * A script's fields, as a record for each entity. A record holds its own values, and has each field as an own property,
 * so it can be spread, compared and kept like a plain object. The properties are accessors only to check types.
 */
export class Records {
  readonly shape: string;
  /** A field reads as its first value until it is written, so editing that value takes effect at once. */
  firstValues: Fields;
  private readonly records: (Stored | undefined)[];
  private readonly properties: PropertyDescriptorMap;

  constructor(firstValues: Fields, capacity: number) {
    this.shape = shapeOf(firstValues);
    this.firstValues = firstValues;
    this.records = objectColumn(capacity);
    this.properties = {
      ...Object.fromEntries(Object.keys(firstValues).map((name, index) => [name, this.accessorsOf(name, index)])),
      [inspect.custom]: { value: copyOfThis },
    };
  }

  /** The same object until `delete`. It is sealed, so that a misspelt field is an error and not a lost write. */
  of(entity: number): Fields {
    return (this.records[entity] ??= this.create());
  }

  reset(entity: number): void {
    this.records[entity]?.[VALUES].fill(undefined);
  }

  /** A script that still holds the record keeps its values, and cannot reach whoever has the entity next. */
  delete(entity: number): void {
    if (this.records[entity]) this.records[entity] = undefined;
  }

  private create(): Stored {
    const record = Object.defineProperty({}, VALUES, { value: Object.keys(this.firstValues).map(() => undefined) });
    return Object.preventExtensions(Object.defineProperties(record, this.properties)) as Stored;
  }

  private accessorsOf(name: string, index: number): PropertyDescriptor {
    const type = typeof this.firstValues[name];
    const firstValue = (): unknown => this.firstValues[name];
    return {
      enumerable: true,
      get(this: Stored) {
        return this[VALUES][index] ?? firstValue();
      },
      set(this: Stored, value: unknown) {
        if (typeof value !== type) {
          throw new TypeError(
            `the field ${name} holds a ${type}, and cannot be set to ${inspect(value, { depth: 0 })}`,
          );
        }
        this[VALUES][index] = value;
      },
    };
  }
}

function copyOfThis(this: Fields): Fields {
  return { ...this };
}
