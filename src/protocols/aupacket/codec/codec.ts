import { MalformedError } from '../../../base/errors.ts';
import { ByteReader, ByteWriter, hexByte } from '../../common/codec/bytes.ts';
import { WINDOWS_1252 } from '../../common/codec/windows-1252.ts';
import { FORMAT_64, type Format, readSize, writeSize } from './formats.ts';

export const PACKET_START = 0xd6;
export const PACKET_END = 0x6b;

/** A writer that can note where each field lands, by dotted path. */
export class PacketWriter extends ByteWriter {
  offsets: Map<string, number> | undefined;
  path = '';
  encoding = WINDOWS_1252;
}

export class PacketReader extends ByteReader {
  encoding = WINDOWS_1252;
}

/** How one value is written and read. `siblings` are the fields beside it, for a layout that depends on them. */
export interface Field<Value> {
  /** For tools that walk layouts: what a nested field holds, or how long a fixed one is. */
  readonly holds?:
    | { readonly layout: Layout; readonly isList: boolean }
    | { readonly size: number; readonly isText: boolean }
    | { readonly element: Field<unknown>; readonly count: number; readonly isCounted: boolean };
  write(out: PacketWriter, value: Value, siblings: object): void;
  read(input: PacketReader, siblings: object): Value;
}

export type Fields = Readonly<Record<string, Field<unknown>>>;

/** Flagged fields: the body of a packet or a mini-packet. A field's place in `fields` is its flag bit. */
export interface Layout<F extends Fields = Fields> {
  readonly name: string;
  readonly flagBytes: number;
  readonly fields: F;
  readonly names: readonly string[];
  readonly codecs: readonly Field<unknown>[];
  readonly flagByName: ReadonlyMap<string, number>;
  /** Later versions may add fields, so unknown flags are not an error. */
  readonly isOpenEnded?: boolean;
}

export interface PacketLayout<Name extends string = string, F extends Fields = Fields> extends Layout<F> {
  readonly name: Name;
  readonly type: number;
  readonly format: Format;
}

/** The values of a layout. Every field may be absent, which is not the same as zero. */
export type Values<L extends Layout> = {
  [Name in keyof L['fields']]?: L['fields'][Name] extends Field<infer Value> ? Value : never;
};

export function layout<F extends Fields>(name: string, flagBytes: 1 | 2 | 4, fields: F): Layout<F> {
  const names = Object.keys(fields);
  const flagByName = new Map(names.map((field, bit) => [field, 1 << bit]));
  return { name, flagBytes, fields, names, codecs: Object.values(fields), flagByName };
}

export function packetLayout<Name extends string, F extends Fields>(
  name: Name,
  type: number,
  flagBytes: 1 | 2 | 4,
  fields: F,
  format = FORMAT_64,
): PacketLayout<Name, F> {
  // No spread: it would give nearly every layout its own hidden class, and slow every property read.
  const { names, codecs, flagByName } = layout(name, flagBytes, fields);
  return { name, flagBytes, fields, names, codecs, flagByName, type, format };
}

export function writeFields<L extends Layout>(out: PacketWriter, of: L, values: Values<L>): void {
  const { names, codecs, flagBytes, flagByName } = of;
  // Loop over the values, not the layout: most packets have few of their fields, and a failed look-up is slow.
  let flags = 0;
  for (const name in values) if (values[name] !== undefined) flags |= flagByName.get(name) ?? noSuchField(of, name);
  const flagsAt = out.reserve(flagBytes);
  for (let byte = 0; byte < flagBytes; byte++) out.bytes[flagsAt + byte] = flags >>> (8 * byte);

  const { offsets, path } = out;
  for (let bit = 0; flags !== 0; bit++, flags >>>= 1) {
    if ((flags & 1) === 0) continue;
    if (offsets) {
      offsets.set(path + names[bit], out.length);
      out.path = `${path}${names[bit]}.`;
    }
    codecs[bit].write(out, values[names[bit]], values);
  }
}

function noSuchField(of: Layout, name: string): never {
  throw new Error(`${of.name} has no field ${name}`);
}

/** Bytes left over after the last flagged field are ignored, as the game's client ignores them. */
export function readFields<L extends Layout>(input: PacketReader, of: L): Values<L> {
  const { names, codecs, flagBytes } = of;
  const flagsAt = input.take(flagBytes);
  let flags = 0;
  for (let byte = 0; byte < flagBytes; byte++) flags |= input.bytes[flagsAt + byte] << (8 * byte);

  const values: Record<string, unknown> = {};
  for (let bit = 0; flags !== 0; bit++, flags >>>= 1) {
    if ((flags & 1) === 0) continue;
    if (bit >= names.length) {
      if (of.isOpenEnded) break;
      throw new MalformedError(`flag bit ${bit} names no field of ${of.name}`);
    }
    values[names[bit]] = codecs[bit].read(input, values);
  }
  return values as Values<L>;
}

export function writePacket<L extends PacketLayout>(out: PacketWriter, of: L, values: Values<L>): void {
  const { format } = of;
  const start = out.appendZeros(format.headerBytes);
  writeFields(out, of, values);
  const last = out.reserve(1);
  out.bytes[start] = PACKET_START;
  writeSize(out.view, start + 1, out.length - start, format);
  out.bytes[start + format.sizeEnd] = of.type;
  out.bytes[last] = PACKET_END;
}

const scratch = new PacketWriter();

export function encodePacket<L extends PacketLayout>(of: L, values: Values<L>, encoding = WINDOWS_1252): Uint8Array {
  scratch.length = 0;
  scratch.encoding = encoding;
  writePacket(scratch, of, values);
  return scratch.copy();
}

/** Checks the markers and size of one whole packet, and returns its type. */
export function packetTypeOf(packet: Uint8Array, format: Format): number {
  if (packet.length < format.minPacketBytes) throw new MalformedError(`no packet can have ${packet.length} bytes`);
  if (packet[0] !== PACKET_START) throw new MalformedError(`a packet starts with ${hexByte(packet[0])}`);
  const size = readSize(packet, 1, format);
  if (size !== packet.length) throw new MalformedError(`a packet of ${packet.length} bytes claims ${size}`);
  if (packet[size - 1] !== PACKET_END) throw new MalformedError(`a packet ends with ${hexByte(packet[size - 1])}`);
  return packet[format.sizeEnd];
}

export function readPacket<L extends PacketLayout>(of: L, packet: Uint8Array, encoding = WINDOWS_1252): Values<L> {
  const type = packetTypeOf(packet, of.format);
  if (type !== of.type) throw new MalformedError(`a packet of type ${hexByte(type)} stands where ${of.name} belongs`);
  const input = new PacketReader(packet);
  input.encoding = encoding;
  input.offset = of.format.headerBytes;
  input.end--;
  return readFields(input, of);
}

/** Field 0, without reading the rest, for a type whose layout depends on it. */
export function opOf(packet: Uint8Array, { flagBytes, format }: PacketLayout): number | undefined {
  const opAt = format.headerBytes + flagBytes;
  return (packet[format.headerBytes] & 1) === 1 && opAt < packet.length - 1 ? packet[opAt] : undefined;
}
