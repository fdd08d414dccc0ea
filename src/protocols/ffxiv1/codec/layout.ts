// A SubPacket as named values: a game message by its opcode, and any other by its type.
import { MalformedError } from '../../../base/errors.ts';
import { HEADER_BYTES, newSubpacket, payloadOf, readUint16, SubpacketType, typeOf } from './envelope.ts';
import { type Field, type Given, type Members, type Read, struct, viewOf } from './fields.ts';

/** What every game message begins with. */
export const MESSAGE_MARK = 0x14;

export interface Layout<Out = object, In = unknown> {
  readonly type: number;
  readonly opcode?: number;
  /** The size of a game message's body, or of any other SubPacket's payload. */
  readonly size: number;
  /** Missing bytes up to `size` read as zeros. */
  readonly minSize: number;
  readonly body: Field<Out, In>;
}

export type Layouts = Readonly<Record<string, Layout>>;
export type FieldsOf<Of extends Layout> = ReturnType<Of['body']['read']>;
export type GivenTo<Of extends Layout> = Parameters<Of['body']['write']>[2];
export type Decoded<Among extends Layouts> = {
  [Name in keyof Among]: { readonly name: Name; readonly fields: FieldsOf<Among[Name]> };
}[keyof Among];

export function control<const Of extends Members>(
  type: number,
  size: number,
  members: Of,
  minSize = size,
): Layout<Read<Of>, Given<Of>> {
  return { type, size, minSize, body: struct(members) };
}

export function message<const Of extends Members>(
  opcode: number,
  size: number,
  members: Of,
  minSize = size,
): Layout<Read<Of>, Given<Of>> {
  return { ...control(SubpacketType.message, size, members, minSize), opcode };
}

export const opcodeOf = (subpacket: Uint8Array): number | undefined =>
  typeOf(subpacket) === SubpacketType.message ? readUint16(subpacket, HEADER_BYTES + 2) : undefined;

export const bodyOf = (subpacket: Uint8Array): Uint8Array =>
  subpacket.subarray(opcodeOf(subpacket) === undefined ? HEADER_BYTES : 2 * HEADER_BYTES);

export const fits = ({ type, opcode }: Layout, subpacket: Uint8Array): boolean =>
  type === typeOf(subpacket) && opcode === opcodeOf(subpacket);

/** Returns a whole SubPacket except for its timestamp, which `wrap` adds. */
export function encode<In>(layout: Layout<unknown, In>, values: NoInfer<In>, source = 0, target = 0): Uint8Array {
  const { type, opcode, size, body } = layout;
  const subpacket = newSubpacket(type, opcode === undefined ? size : HEADER_BYTES + size, source, target);
  if (opcode !== undefined) {
    const header = viewOf(payloadOf(subpacket));
    header.setUint16(0, MESSAGE_MARK, true);
    header.setUint16(2, opcode, true);
  }
  body.write(viewOf(bodyOf(subpacket)), 0, values);
  return subpacket;
}

export function read<Out>({ size, minSize, body }: Layout<Out>, subpacket: Uint8Array): Out {
  const given = bodyOf(subpacket);
  if (given.length < minSize) {
    const opcode = opcodeOf(subpacket)?.toString(16).toUpperCase().padStart(4, '0');
    const what = opcode ? `game message ${opcode}` : `a SubPacket of type ${typeOf(subpacket)}`;
    throw new MalformedError(`${what} holds ${given.length} bytes, but needs ${minSize}`);
  }
  if (given.length >= size) return body.read(viewOf(given), 0);
  const padded = new Uint8Array(size);
  padded.set(given);
  return body.read(viewOf(padded), 0);
}

/** Returns undefined if no layout matches. */
export function decode<Among extends Layouts>(among: Among, subpacket: Uint8Array): Decoded<Among> | undefined {
  const layouts: Layouts = among;
  for (const name in layouts)
    if (fits(layouts[name], subpacket)) return { name, fields: read(layouts[name], subpacket) } as Decoded<Among>;
  return undefined;
}
