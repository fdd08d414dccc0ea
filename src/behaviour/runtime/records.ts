import { inspect } from 'node:util';
import type { Fields } from '../api/entities.ts';

const ENTITY = Symbol('entity');

interface View {
  [ENTITY]: number;
}

/** What must stay the same for values to survive a reload. */
export function shapeOf(fields: Fields): string {
  return JSON.stringify(
    Object.entries(fields)
      .map(([name, value]) => `${name} ${typeof value}`)
      .sort(),
  );
}

/** A script's fields, as a column each, indexed by entity. */
export class Columns {
  readonly shape: string;
  /** A field reads as its first value until it is written, so editing that value takes effect at once. */
  firstValues: Fields;
  /** By entity, a bit for each field. */
  private readonly written: Int32Array;
  private readonly View: new (
    entity: number,
  ) => Fields;

  constructor(firstValues: Fields, capacity: number) {
    this.shape = shapeOf(firstValues);
    this.firstValues = firstValues;
    this.written = new Int32Array(capacity);
    const names = Object.keys(firstValues);

    class FieldView implements View {
      [ENTITY]: number;

      constructor(entity: number) {
        this[ENTITY] = entity;
      }

      toJSON(): Fields {
        return Object.fromEntries(names.map((name) => [name, (this as unknown as Fields)[name]]));
      }

      [inspect.custom](): Fields {
        return this.toJSON();
      }
    }
    for (const [bit, name] of names.entries()) {
      Object.defineProperty(FieldView.prototype, name, this.accessorsOf(name, 1 << bit, capacity));
    }
    this.View = FieldView as unknown as new (entity: number) => Fields;
  }

  reset(entity: number): void {
    this.written[entity] = 0;
  }

  /** Reads and writes the entity's fields. Sealed, so that a misspelt field is an error and not a lost write. */
  viewOf(entity: number): Fields {
    return Object.preventExtensions(new this.View(entity));
  }

  copyOf(entity: number): Fields {
    const view = this.viewOf(entity);
    return Object.fromEntries(Object.keys(this.firstValues).map((name) => [name, view[name]]));
  }

  private accessorsOf(name: string, mask: number, capacity: number): PropertyDescriptor {
    const { written } = this;
    const type = typeof this.firstValues[name];
    const firstValue = (): unknown => this.firstValues[name];
    const cells: Record<number, unknown> = type === 'string' ? {} : new Float64Array(capacity);
    return {
      enumerable: true,
      get(this: View) {
        if ((written[this[ENTITY]] & mask) === 0) return firstValue();
        return type === 'boolean' ? cells[this[ENTITY]] === 1 : cells[this[ENTITY]];
      },
      set(this: View, value: unknown) {
        if (typeof value !== type) {
          throw new TypeError(
            `the field ${name} holds a ${type}, and cannot be set to ${inspect(value, { depth: 0 })}`,
          );
        }
        cells[this[ENTITY]] = value;
        written[this[ENTITY]] |= mask;
      },
    };
  }
}
