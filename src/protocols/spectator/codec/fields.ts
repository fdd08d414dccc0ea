// The field types of blocks. Each defines reading and writing together, so that the two cannot drift apart.
import type { ByteReader, ByteWriter } from '../../common/codec/bytes.ts';

export interface Field<Value> {
  /** Throws a `MalformedError` if the content is too short. */
  read(reader: ByteReader): Value;
  /** Throws a `RangeError` for a value that does not fit. */
  write(writer: ByteWriter, value: Value): void;
}

export type ValueOf<Of> = Of extends Field<infer Value> ? Value : never;
export type Fields = Record<string, Field<unknown>>;
export type ValuesOf<Of extends Fields> = { readonly [Name in keyof Of]: ValueOf<Of[Name]> };

function scalar(kind: `${'Uint' | 'Int'}${8 | 16 | 32}` | 'Float32', size: number): Field<number> {
  const [get, set] = [`get${kind}`, `set${kind}`] as const;
  return {
    read: (reader) => reader.view[get](reader.take(size), true),
    write(writer, value) {
      const at = writer.reserve(size);
      writer.view[set](at, value, true);
      if (kind !== 'Float32' && writer.view[get](at, true) !== value)
        throw new RangeError(`${value} does not fit in a field of type ${kind}`);
    },
  };
}

export const u8 = scalar('Uint8', 1);
export const i8 = scalar('Int8', 1);
export const u16 = scalar('Uint16', 2);
export const i16 = scalar('Int16', 2);
export const u32 = scalar('Uint32', 4);
export const i32 = scalar('Int32', 4);
export const f32 = scalar('Float32', 4);
export const u64: Field<bigint> = {
  read: (reader) => reader.view.getBigUint64(reader.take(8), true),
  write(writer, value) {
    const at = writer.reserve(8);
    writer.view.setBigUint64(at, value, true);
  },
};

export const leftIn = (reader: ByteReader): number => reader.end - reader.offset;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);
export const fromUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);
const beforeZero = (text: string): string => text.split('\0', 1)[0];

/** Text in that many bytes, ended by a zero. A longer one is cut between characters. */
export function chars(size: number): Field<string> {
  return {
    read: (reader) => beforeZero(fromUtf8(reader.takeBytes(size))),
    write(writer, text) {
      const at = writer.appendZeros(size);
      encoder.encodeInto(beforeZero(text), writer.bytes.subarray(at, at + size - 1));
    },
  };
}

export const zeroEnded: Field<string> = {
  read(reader) {
    const length = reader.bytes.subarray(reader.offset, reader.end).indexOf(0);
    return chars((length < 0 ? leftIn(reader) : length) + 1).read(reader);
  },
  write: (writer, text) => void writer.append(toUtf8(`${beforeZero(text)}\0`)),
};

export function list<Value>(count: number, field: Field<Value>): Field<readonly Value[]> {
  return {
    read(reader) {
      const values: Value[] = [];
      while (values.length < count) values.push(field.read(reader));
      return values;
    },
    write(writer, values) {
      if (values.length !== count) throw new RangeError(`a list of ${count} was given ${values.length}`);
      for (const value of values) field.write(writer, value);
    },
  };
}

export function counted<Value>(count: Field<number>, field: Field<Value>): Field<readonly Value[]> {
  return {
    read: (reader) => list(count.read(reader), field).read(reader),
    write(writer, values) {
      count.write(writer, values.length);
      list(values.length, field).write(writer, values);
    },
  };
}

/** The fields lie in the order in which they are given. */
export function struct<Of extends Fields>(fields: Of): Field<ValuesOf<Of>> {
  const entries = Object.entries(fields);
  return {
    read: (reader) => Object.fromEntries(entries.map(([name, field]) => [name, field.read(reader)])) as never,
    write(writer, values) {
      for (const [name, field] of entries) field.write(writer, values[name]);
    },
  };
}
