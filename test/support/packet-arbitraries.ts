import fc from 'fast-check';
import { CATALOGUE } from '../../src/protocols/aupacket/codec/catalogue.ts';
import * as fields from '../../src/protocols/aupacket/codec/fields.ts';
import { ignoreList } from '../../src/protocols/aupacket/codec/layouts/friend.ts';
import { title } from '../../src/protocols/aupacket/codec/layouts/title.ts';
import { LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { decodeText } from '../../src/protocols/common/codec/windows-1252.ts';

const integer = (bits: number, signed: boolean) =>
  fc.integer(signed ? { min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 } : { min: 0, max: 2 ** bits - 1 });
const float = fc.float({ noNaN: true });
const text = (maxLength: number) => fc.uint8Array({ min: 1, maxLength }).map(decodeText);
const plain = (arbitrary) => arbitrary.map((value: object) => ({ ...value }));

const SIMPLE = new Map<unknown, unknown>([
  [fields.i8, integer(8, true)],
  [fields.u8, integer(8, false)],
  [fields.i16, integer(16, true)],
  [fields.u16, integer(16, false)],
  [fields.i32, integer(32, true)],
  [fields.u32, integer(32, false)],
  [fields.i64, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  [fields.u64, fc.bigInt(0n, 2n ** 64n - 1n)],
  [fields.f32, float],
  [fields.vec3, plain(fc.record({ x: float, y: float, z: float }))],
  [fields.bytes, fc.uint8Array()],
  [fields.int32s, fc.array(integer(32, true))],
  [fields.text, text(300)],
  [fields.utf8, fc.constantFrom('a', 'Café 0.3 ✓')],
  [fields.zeroEndedText, text(60)],
]);

function valuesOfField(field) {
  if (SIMPLE.has(field)) return SIMPLE.get(field);
  if (!field.holds) return undefined;
  const { layout, isList, size, isText, element, count, isCounted } = field.holds;
  if (element) return fc.array(valuesOfField(element), { minLength: isCounted ? 0 : count, maxLength: count });
  if (layout) return isList ? fc.array(valuesOf(layout), { maxLength: 3 }) : valuesOf(layout);
  if (isText) return text(size - 1);
  // A short pattern, repeated, because some fields have over 100 kB.
  return fc.uint8Array({ minLength: 1 }).map((pattern) => new Uint8Array(Buffer.alloc(size, pattern)));
}

export function valuesOf(layout) {
  const entries = Object.entries(layout.fields).map(([name, field]) => [name, valuesOfField(field)]);
  return plain(fc.record(Object.fromEntries(entries.filter(([, values]) => values)), { requiredKeys: [] }));
}

/** Any subset of any packet's fields, with any values. It leaves out the one field whose layout depends on another. */
export const anyPacket = fc.oneof(
  ...Object.values(LAYOUTS).map((layout) =>
    valuesOf(layout)
      .filter(({ op }) => layout.type !== ignoreList.type || op !== ignoreList.whenOp)
      .map((values) => ({ name: layout.name, fields: layout.whenOp ? { ...values, op: layout.whenOp } : values })),
  ),
);

const flaggedPacket = fc
  .oneof(
    ...CATALOGUE.layouts
      .filter(({ structs }) => !structs)
      .map((layout) =>
        valuesOf(layout).map((values) => ({
          name: layout.name,
          fields: layout.whenOp ? { ...values, op: layout.whenOp } : values,
        })),
      ),
  )
  .filter(({ name, fields }) => name !== 'friend' || fields.op !== ignoreList.whenOp);

const titlePacket = fc.tuple(fc.nat(12), fc.nat(8)).chain(([op, anySubOp]) => {
  const chosen = op === 6 ? { op, subOp: anySubOp } : { op };
  const members = title.structs.flatMap((choose) => Object.entries(choose(chosen) ?? {}));
  const values = fc.record(Object.fromEntries(members.map(([name, [, field]]) => [name, valuesOfField(field)])));
  return values.map((rest) => ({ name: 'title', fields: { ...rest, ...chosen } }));
});

const block = fc.array(fc.oneof(flaggedPacket, titlePacket), { maxLength: 3 });
const viewOfPackets = plain(fc.record({ events: block, items: block, converts: block, skills: block })).map(
  (blocks) => ({ name: 'view', fields: blocks }),
);

/** The same for every type in the catalogue, with titles and with views that hold other packets. */
export const anyCataloguePacket = fc.oneof({ arbitrary: flaggedPacket, weight: 10 }, titlePacket, viewOfPackets);
