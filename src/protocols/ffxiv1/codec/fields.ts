// Values at fixed offsets, little-endian. Whatever is not given is written as zeros.
import { MalformedError } from '../../../base/errors.ts';

export interface Field<Out, In = Out> {
  read(view: DataView, at: number): Out;
  write(view: DataView, at: number, value: In): void;
  /** Written when no value is given. */
  readonly usual?: In;
}

export type Members = Readonly<Record<string, readonly [offset: number, field: Field<unknown>]>>;
export type Read<Of extends Members> = { readonly [Name in keyof Of]: ReturnType<Of[Name][1]['read']> };
export type Given<Of extends Members> = { readonly [Name in keyof Of]?: Parameters<Of[Name][1]['write']>[2] };

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const scalar = (type: 'Uint8' | 'Uint16' | 'Uint32' | 'Int32' | 'Float32'): Field<number> => ({
  read: (view, at) => view[`get${type}`](at, true),
  write: (view, at, value) => view[`set${type}`](at, value, true),
});

export const u8 = scalar('Uint8');
export const u16 = scalar('Uint16');
export const u32 = scalar('Uint32');
export const i32 = scalar('Int32');
export const f32 = scalar('Float32');
export const u64: Field<bigint> = {
  read: (view, at) => view.getBigUint64(at, true),
  write: (view, at, value) => view.setBigUint64(at, value, true),
};

export const usually = <Value>(field: Field<Value>, usual: Value): Field<Value> => ({ ...field, usual });

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const bytesAt = (view: DataView, at: number, size: number): Uint8Array =>
  new Uint8Array(view.buffer, view.byteOffset + at, size);

export function beforeZero(bytes: Uint8Array): Uint8Array {
  const zero = bytes.indexOf(0);
  return zero < 0 ? bytes : bytes.subarray(0, zero);
}

/** UTF-8, padded with zeros. Text that is too long is cut between characters, and always leaves room for one zero. */
export const text = (size: number): Field<string> => ({
  read: (view, at) => decoder.decode(beforeZero(bytesAt(view, at, size))),
  write: (view, at, value) => void encoder.encodeInto(value, bytesAt(view, at, size - 1)),
});

/** Splits text into pieces that each fit a `text(size)` field. */
export function splitText(whole: string, size: number): string[] {
  const [pieces, room] = [[] as string[], new Uint8Array(size - 1)];
  for (let rest = whole; rest !== ''; rest = rest.slice(pieces[pieces.length - 1].length))
    pieces.push(rest.slice(0, encoder.encodeInto(rest, room).read));
  return pieces;
}

export function struct<const Of extends Members>(members: Of): Field<Read<Of>, Given<Of>> {
  const entries = Object.entries(members);
  return {
    read: (view, at) =>
      Object.fromEntries(entries.map(([name, [offset, field]]) => [name, field.read(view, at + offset)])) as Read<Of>,
    write(view, at, values) {
      for (const [name, [offset, field]] of entries) {
        const value = values[name] ?? field.usual;
        if (value !== undefined) field.write(view, at + offset, value);
      }
    },
  };
}

export const array = <Out, In>(count: number, stride: number, item: Field<Out, In>): Field<Out[], readonly In[]> => ({
  read: (view, at) => Array.from({ length: count }, (_, index) => item.read(view, at + index * stride)),
  write(view, at, values) {
    if (values.length > count) throw new RangeError(`${values.length} entries do not fit a list of ${count}`);
    for (const [index, value] of values.entries()) item.write(view, at + index * stride, value);
  },
});

/** A list of up to `max` entries, whose count is stored separately at offset `countAt` of the body. */
export function counted<Out, In>(
  [countAt, count]: readonly [number, Field<number>],
  max: number,
  stride: number,
  entry: Field<Out, In>,
): Field<Out[], readonly In[]> {
  return {
    read(view, at) {
      const claimed = count.read(view, countAt);
      if (claimed > max) throw new MalformedError(`a list claims ${claimed} entries, but has room for ${max}`);
      return array(claimed, stride, entry).read(view, at);
    },
    write(view, at, values) {
      count.write(view, countAt, values.length);
      array(max, stride, entry).write(view, at, values);
    },
  };
}

/** Splits `items` into chunks of at most `size`. */
export const chunksOf = <Item>(size: number, items: readonly Item[]): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));
