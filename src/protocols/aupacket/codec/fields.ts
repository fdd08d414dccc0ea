import { MalformedError } from '../../../base/errors.ts';
import { cutToFit, UTF8 } from '../../../base/text.ts';
import {
  type Field,
  type Layout,
  type PacketLayout,
  type PacketReader,
  type PacketWriter,
  readFields,
  readPacket,
  type Values,
  writeFields,
  writePacket,
} from './codec.ts';
import { FORMAT_32, FORMAT_64, readSize, writeSize } from './formats.ts';
import { withTwin } from './twins.ts';

export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

function fixed<Value>(
  size: number,
  get: (view: DataView, at: number) => Value,
  set: (view: DataView, at: number, value: Value) => void,
): Field<Value> {
  return {
    read: (input) => get(input.view, input.take(size)),
    write(out, value) {
      const at = out.reserve(size);
      set(out.view, at, value);
    },
  };
}

export const i8 = fixed(
  1,
  (view, at) => view.getInt8(at),
  (view, at, value) => view.setInt8(at, value),
);
export const u8 = fixed(
  1,
  (view, at) => view.getUint8(at),
  (view, at, value) => view.setUint8(at, value),
);
export const i16 = fixed(
  2,
  (view, at) => view.getInt16(at, true),
  (view, at, value) => view.setInt16(at, value, true),
);
export const u16 = fixed(
  2,
  (view, at) => view.getUint16(at, true),
  (view, at, value) => view.setUint16(at, value, true),
);
export const i32 = fixed(
  4,
  (view, at) => view.getInt32(at, true),
  (view, at, value) => view.setInt32(at, value, true),
);
export const u32 = fixed(
  4,
  (view, at) => view.getUint32(at, true),
  (view, at, value) => view.setUint32(at, value, true),
);
export const i64 = fixed(
  8,
  (view, at) => view.getBigInt64(at, true),
  (view, at, value) => view.setBigInt64(at, value, true),
);
export const u64 = fixed(
  8,
  (view, at) => view.getBigUint64(at, true),
  (view, at, value) => view.setBigUint64(at, value, true),
);
export const f32 = fixed(
  4,
  (view, at) => view.getFloat32(at, true),
  (view, at, value) => view.setFloat32(at, value, true),
);

export function setVec3(view: DataView, at: number, x: number, y: number, z: number): void {
  view.setFloat32(at, x, true);
  view.setFloat32(at + 4, y, true);
  view.setFloat32(at + 8, z, true);
}

export const vec3 = fixed<Vec3>(
  12,
  (view, at) => ({ x: view.getFloat32(at, true), y: view.getFloat32(at + 4, true), z: view.getFloat32(at + 8, true) }),
  (view, at, { x, y, z }) => setVec3(view, at, x, y, z),
);

function writeZeroPadded(out: PacketWriter, bytes: Uint8Array, size: number): void {
  const at = out.appendZeros(size);
  out.bytes.set(bytes, at);
}

/** CHAR[size] as raw bytes. */
export function fixedBytes(size: number): Field<Uint8Array> {
  return {
    holds: { size, isText: false },
    read: (input) => new Uint8Array(input.takeBytes(size)),
    write: (out, value) => writeZeroPadded(out, value.subarray(0, size), size),
  };
}

function textBeforeZero({ encoding }: PacketReader, bytes: Uint8Array): string {
  const zero = bytes.indexOf(0);
  return encoding.decode(zero < 0 ? bytes : bytes.subarray(0, zero));
}

/** CHAR[size] as text, cut to leave room for its final zero. */
export function fixedText(size: number): Field<string> {
  return {
    holds: { size, isText: true },
    read: (input) => textBeforeZero(input, input.takeBytes(size)),
    write: (out, value) => writeZeroPadded(out, out.encoding.encode(cutToFit(value, size - 1, out.encoding)), size),
  };
}

/** Like `fixedText`, but it throws rather than lose anything. In UTF-8 it has room for as many characters of any script. */
export function password(size: number): Field<string> {
  const sizeIn = ({ encoding }: PacketReader | PacketWriter): number => (encoding === UTF8 ? 4 * (size - 1) + 1 : size);
  return {
    holds: { size, isText: true },
    read: (input) => textBeforeZero(input, input.takeBytes(sizeIn(input))),
    write(out, value) {
      const encoded = out.encoding.encode(value);
      if (encoded.length >= sizeIn(out) || out.encoding.decode(encoded) !== value)
        throw new RangeError("the password is too long, or has a character that this connection's encoding lacks");
      writeZeroPadded(out, encoded, sizeIn(out));
    },
  };
}

/** Puts a length before `inner`, which then reads only that far. */
export function lengthPrefixed<Value>(inner: Field<Value>, format = FORMAT_64): Field<Value> {
  const { sizeBytes } = format;
  const field: Field<Value> = {
    holds: inner.holds,
    read(input, siblings) {
      const length = readSize(input.bytes, input.take(sizeBytes), format);
      const start = input.take(length);
      const outerEnd = input.end;
      input.offset = start;
      input.end = start + length;
      const value = inner.read(input, siblings);
      input.offset = input.end;
      input.end = outerEnd;
      return value;
    },
    write(out, value, siblings) {
      const lengthAt = out.reserve(sizeBytes);
      inner.write(out, value, siblings);
      writeSize(out.view, lengthAt, out.length - lengthAt - sizeBytes, format);
    },
  };
  return withTwin(field, () => lengthPrefixed(inner, FORMAT_32));
}

const takeRest = (input: PacketReader): Uint8Array => input.takeBytes(input.end - input.offset);

/** A BLOCK, or a mini-packet whose layout is not needed. */
export const bytes = lengthPrefixed<Uint8Array>({
  read: (input) => new Uint8Array(takeRest(input)),
  write: (out, value) => out.append(value),
});

export const text = lengthPrefixed<string>({
  read: (input) => input.encoding.decode(takeRest(input)),
  write: (out, value) => out.append(out.encoding.encode(value)),
});

export const utf8 = lengthPrefixed<string>({
  read: (input) => UTF8.decode(takeRest(input)),
  write: (out, value) => out.append(UTF8.encode(value)),
});

export const zeroEndedText = lengthPrefixed<string>({
  read: (input) => textBeforeZero(input, takeRest(input)),
  write: (out, value) => out.append(out.encoding.encode(`${value}\0`)),
});

export function mini<L extends Layout>(of: L, format = FORMAT_64): Field<Values<L>> {
  const body: Field<Values<L>> = {
    holds: { layout: of, isList: false },
    read: (input) => readFields(input, of),
    write: (out, values) => writeFields(out, of, values),
  };
  return withTwin(lengthPrefixed(body, format), (twins) => mini(twins.layout(of), FORMAT_32));
}

function countedList<Value>(name: string, element: Field<Value>, most: number): Field<readonly Value[]> {
  return {
    read(input, siblings) {
      const count = u8.read(input, siblings);
      if (count > most) throw new MalformedError(`a list of ${name} has ${count} entries; the limit is ${most}`);
      return Array.from({ length: count }, () => element.read(input, siblings));
    },
    write(out, list, siblings) {
      u8.write(out, list.length, siblings);
      for (const values of list) element.write(out, values, siblings);
    },
  };
}

/** MINI[most]: a count in one byte, then the mini-packets. */
export function miniList<L extends Layout>(of: L, most: number, format = FORMAT_64): Field<readonly Values<L>[]> {
  const list = { holds: { layout: of, isList: true }, ...countedList(of.name, mini(of, format), most) };
  return withTwin(list, (twins) => miniList(twins.layout(of), most, FORMAT_32));
}

/** A BLOCK of whole clear packets, back to back. */
export function packets<L extends PacketLayout>(of: L): Field<readonly Values<L>[]> {
  const block: Field<readonly Values<L>[]> = {
    holds: { layout: of, isList: true },
    read(input) {
      const list: Values<L>[] = [];
      while (input.offset < input.end) {
        list.push(readPacket(of, input.takeBytes(readSize(input.bytes, input.offset + 1, of.format)), input.encoding));
      }
      return list;
    },
    write(out, list) {
      for (const values of list) writePacket(out, of, values);
    },
  };
  return withTwin(lengthPrefixed(block, of.format), (twins) => packets(twins.layout(of)));
}

/** number[count]: exactly that many values, with no prefix. A short list is filled with zeros. */
export function numbers(element: Field<number>, count: number): Field<readonly number[]> {
  return {
    holds: { element, count, isCounted: false },
    read: (input, siblings) => Array.from({ length: count }, () => element.read(input, siblings)),
    write(out, list, siblings) {
      for (let index = 0; index < count; index++) element.write(out, list[index] ?? 0, siblings);
    },
  };
}

/** A BLOCK of INT32s. */
export const int32s = lengthPrefixed<readonly number[]>({
  read(input, siblings) {
    const list: number[] = [];
    while (input.offset < input.end) list.push(i32.read(input, siblings));
    return list;
  },
  write(out, list, siblings) {
    for (const value of list) i32.write(out, value, siblings);
  },
});

/** MINI[most] of mini-packets whose layout is not known. */
export function rawMiniList(most: number): Field<readonly Uint8Array[]> {
  return { ...countedList('mini-packets', bytes, most), holds: { element: bytes, count: most, isCounted: true } };
}
