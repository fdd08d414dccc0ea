// Derives the 32-bit client's layouts from the 64-bit client's, so that each is written once.
import { type Field, type Fields, type Layout, layout, type PacketLayout, packetLayout } from './codec.ts';
import { FORMAT_32 } from './formats.ts';

/** How a layout differs, besides the width of its lengths. */
export interface Difference {
  readonly flagBytes?: 1 | 2 | 4;
  /** The 32-bit layout has only this many of the fields. */
  readonly fieldCount?: number;
  /** Or it has these, in this order. `fields` must define any that is its own. */
  readonly names?: readonly string[];
  readonly fields?: Fields;
}

/** A WeakMap, not a property, because more hidden classes among fields would slow all encoding. */
const twinMakers = new WeakMap<Field<unknown>, (twins: Twins) => Field<unknown>>();

/**
 * Registers how to make a field's twin, its 32-bit form. Only fields with a length prefix or a nested layout need one.
 */
export function withTwin<Value>(field: Field<Value>, make: (twins: Twins) => Field<Value>): Field<Value> {
  twinMakers.set(field, make);
  return field;
}

/** Makes and caches twins: the 32-bit forms of layouts and fields. */
export class Twins {
  private readonly differenceByName: Readonly<Record<string, Difference | undefined>>;
  private readonly made = new Map<Layout, Layout>();

  constructor(differenceByName: Readonly<Record<string, Difference>>) {
    this.differenceByName = differenceByName;
  }

  /** The twin takes the same values, and skips those for fields that it lacks. */
  layout<L extends Layout>(of: L): L {
    return (this.made.get(of) ?? this.derive(of)) as L;
  }

  field<Value>(of: Field<Value>): Field<Value> {
    return (twinMakers.get(of)?.(this) ?? of) as Field<Value>;
  }

  private derive(of: Layout | PacketLayout): Layout {
    const { name, names } = of;
    const difference = this.differenceByName[name] ?? {};
    const { flagBytes = of.flagBytes as 1 | 2 | 4, fieldCount, names: kept = names.slice(0, fieldCount) } = difference;
    const fields = Object.fromEntries(
      kept.map((field) => [field, this.field(difference.fields?.[field] ?? of.fields[field])]),
    );
    const twin =
      'type' in of ? packetLayout(name, of.type, flagBytes, fields, FORMAT_32) : layout(name, flagBytes, fields);
    for (const field of names) if (!kept.includes(field)) (twin.flagByName as Map<string, number>).set(field, 0);
    if ('whenOp' in of) Object.assign(twin, { whenOp: of.whenOp });
    this.made.set(of, twin);
    return twin;
  }
}
