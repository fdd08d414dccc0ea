// Derives the 32-bit client's layouts from the 64-bit client's, so that each is written once.
import { type Field, type Fields, type Layout, layout, type PacketLayout, packetLayout } from './codec.ts';
import { FORMAT_32 } from './formats.ts';

/** How a layout differs, besides the width of its lengths. */
export interface Difference {
  readonly flagBytes?: 1 | 2 | 4;
  /** It has only that many of the fields. */
  readonly fieldCount?: number;
  readonly fields?: Fields;
}

/** Not a property of the fields, because more shapes of field would slow every encoding. */
const twinMakers = new WeakMap<Field<unknown>, (twins: Twins) => Field<unknown>>();

/** Says how to make the 32-bit form of a field that has a length, or holds a layout. Any other is the same in both. */
export function withTwin<Value>(field: Field<Value>, make: (twins: Twins) => Field<Value>): Field<Value> {
  twinMakers.set(field, make);
  return field;
}

/** Each twin is made when it is first asked for. */
export class Twins {
  private readonly differenceByName: Readonly<Record<string, Difference | undefined>>;
  private readonly made = new Map<Layout, Layout>();

  constructor(differenceByName: Readonly<Record<string, Difference>>) {
    this.differenceByName = differenceByName;
  }

  /** It takes the same values, and leaves out those of the fields that it lacks. */
  layout<L extends Layout>(of: L): L {
    return (this.made.get(of) ?? this.derive(of)) as L;
  }

  field<Value>(of: Field<Value>): Field<Value> {
    return (twinMakers.get(of)?.(this) ?? of) as Field<Value>;
  }

  private derive(of: Layout | PacketLayout): Layout {
    const { name, names } = of;
    const difference = this.differenceByName[name] ?? {};
    const { flagBytes = of.flagBytes as 1 | 2 | 4, fieldCount = names.length } = difference;
    const fields = Object.fromEntries(
      names.slice(0, fieldCount).map((field) => [field, this.field(difference.fields?.[field] ?? of.fields[field])]),
    );
    const twin =
      'type' in of ? packetLayout(name, of.type, flagBytes, fields, FORMAT_32) : layout(name, flagBytes, fields);
    for (const lacking of names.slice(fieldCount)) (twin.flagByName as Map<string, number>).set(lacking, 0);
    if ('whenOp' in of) Object.assign(twin, { whenOp: of.whenOp });
    this.made.set(of, twin);
    return twin;
  }
}
