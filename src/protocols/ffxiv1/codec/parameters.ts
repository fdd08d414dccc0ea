// The tagged values that a client passes to a script.
import { MalformedError } from '../../../base/errors.ts';
import { ByteReader, ByteWriter, hexByte } from '../../common/codec/bytes.ts';
import { beforeZero, bytesAt, type Field } from './fields.ts';

export type Parameter = number | string | boolean | null;

const Tag = { integer: 0x00, text: 0x02, true: 0x03, false: 0x04, nil: 0x05, end: 0x0f } as const;

function readValue(input: ByteReader, tag: number): Parameter {
  // The only big-endian numbers of the protocol.
  if (tag === Tag.integer) return input.view.getInt32(input.take(4));
  if (tag === Tag.true || tag === Tag.false) return tag === Tag.true;
  if (tag === Tag.nil) return null;
  if (tag !== Tag.text) throw new MalformedError(`no script parameter has the tag ${hexByte(tag)}`);
  const bytes = beforeZero(input.bytes.subarray(input.offset));
  input.take(bytes.length + 1);
  return new TextDecoder().decode(bytes);
}

function writeValue(out: ByteWriter, value: Parameter): void {
  if (typeof value === 'number') out.append(Uint8Array.of(Tag.integer, value >> 24, value >> 16, value >> 8, value));
  else if (typeof value === 'string') out.append(Uint8Array.of(Tag.text, ...new TextEncoder().encode(value), 0));
  else out.append(Uint8Array.of(value === null ? Tag.nil : Tag[`${value}`]));
}

export const parameters = (size: number): Field<Parameter[], readonly Parameter[]> => ({
  read(view, at) {
    const input = new ByteReader(bytesAt(view, at, size));
    const takeTag = (): number => input.bytes[input.take(1)];
    const values: Parameter[] = [];
    for (let tag = takeTag(); tag !== Tag.end; tag = takeTag()) values.push(readValue(input, tag));
    return values;
  },
  write(view, at, values) {
    const out = new ByteWriter();
    for (const value of values) writeValue(out, value);
    out.append(Uint8Array.of(Tag.end));
    bytesAt(view, at, size).set(out.copy());
  },
});
