// The tagged values that a client passes to a script.
import { MalformedError } from '../../../base/errors.ts';
import { BinaryReader, BinaryWriter } from '../../common/codec/binary.ts';
import { hexByte } from '../../common/codec/bytes.ts';
import { beforeZero, bytesAt, type Field } from './fields.ts';

export type Parameter = number | string | boolean | null;

const Tag = { integer: 0x00, text: 0x02, true: 0x03, false: 0x04, nil: 0x05, end: 0x0f } as const;

function readValue(input: BinaryReader, tag: number): Parameter {
  // The only big-endian numbers of the protocol.
  if (tag === Tag.integer) return input.view.getInt32(input.take(4));
  if (tag === Tag.true || tag === Tag.false) return tag === Tag.true;
  if (tag === Tag.nil) return null;
  if (tag !== Tag.text) throw new MalformedError(`no script parameter has the tag ${hexByte(tag)}`);
  const bytes = beforeZero(input.bytes.subarray(input.offset));
  input.take(bytes.length + 1);
  return new TextDecoder().decode(bytes);
}

function writeValue(out: BinaryWriter, value: Parameter): void {
  if (typeof value === 'number') out.u8(Tag.integer, value >> 24, value >> 16, value >> 8, value);
  else if (typeof value === 'string') out.u8(Tag.text).raw(new TextEncoder().encode(value)).u8(0);
  else out.u8(value === null ? Tag.nil : Tag[`${value}`]);
}

export const parameters = (size: number): Field<Parameter[], readonly Parameter[]> => ({
  read(view, at) {
    const input = new BinaryReader(bytesAt(view, at, size));
    const values: Parameter[] = [];
    for (let tag = input.u8(); tag !== Tag.end; tag = input.u8()) values.push(readValue(input, tag));
    return values;
  },
  write(view, at, values) {
    const out = new BinaryWriter();
    for (const value of values) writeValue(out, value);
    out.u8(Tag.end);
    bytesAt(view, at, size).set(out.copy());
  },
});
