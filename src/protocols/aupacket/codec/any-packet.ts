// Reads and writes a packet of any type in a list of layouts, and keeps the bytes that no field accounts for.
import { MalformedError } from '../../../base/errors.ts';
import {
  type Field,
  opOf,
  PACKET_END,
  type PacketLayout,
  PacketReader,
  PacketWriter,
  packetTypeOf,
  readFields,
  writePacket,
} from './codec.ts';
import { lengthPrefixed } from './fields.ts';
import { type Format, readSize, writeSize } from './formats.ts';
import { readStruct, type StructChoice, writeStruct } from './structs.ts';

export interface AnyLayout extends PacketLayout {
  /** This layout replaces the usual one for its type when field 0 has this value. */
  readonly whenOp?: number;
  /** What follows the flagged fields, in order. */
  readonly structs?: readonly StructChoice[];
}

export interface AnyPacket {
  readonly name: string;
  /** Only for an `unknown` packet, whose one field is its `body`. */
  readonly type?: number;
  readonly fields: Readonly<Record<string, unknown>>;
  /** Bytes after the last field. */
  readonly tail?: Uint8Array;
}

function readAs(layout: AnyLayout, packet: Uint8Array): AnyPacket {
  const input = new PacketReader(packet);
  input.offset = layout.format.headerBytes;
  input.end--;
  const fields: Record<string, unknown> = readFields(input, layout);
  for (const choose of layout.structs ?? []) readStruct(input, choose(fields) ?? {}, fields);
  const tail = packet.slice(input.offset, input.end);
  return { name: layout.name, fields, ...(tail.length > 0 && { tail }) };
}

export class AnyPacketCodec {
  readonly layouts: readonly AnyLayout[];
  readonly format: Format;

  constructor(layouts: readonly AnyLayout[], format: Format) {
    this.layouts = layouts;
    this.format = format;
  }

  /** Throws a `MalformedError` on bad bytes. */
  decode(packet: Uint8Array): AnyPacket {
    const type = packetTypeOf(packet, this.format);
    const ofType = this.layouts.filter((layout) => layout.type === type);
    const layout =
      ofType.find((variant) => variant.whenOp !== undefined && variant.whenOp === opOf(packet, variant)) ??
      ofType.find(({ whenOp }) => whenOp === undefined);
    if (!layout) return { name: 'unknown', type, fields: { body: packet.slice(this.format.headerBytes, -1) } };
    try {
      return readAs(layout, packet);
    } catch (error) {
      throw error instanceof MalformedError ? new MalformedError(`in ${layout.name}, ${error.message}`) : error;
    }
  }

  encode({ name, fields, tail }: AnyPacket): Uint8Array {
    const layout = this.layouts.find((candidate) => candidate.name === name);
    if (!layout) throw new Error(`no layout is named ${name}`);
    const flagged = layout.structs ? Object.fromEntries(layout.names.map((field) => [field, fields[field]])) : fields;

    const out = new PacketWriter();
    writePacket(out, layout, flagged);
    // Reopen the packet, to put the rest before its end marker.
    out.length--;
    for (const choose of layout.structs ?? []) writeStruct(out, choose(fields) ?? {}, fields);
    if (tail) out.append(tail);
    out.append(Uint8Array.of(PACKET_END));
    writeSize(out.view, 1, out.length, this.format);
    return out.copy();
  }
}

/** A BLOCK of whole clear packets, of any of the codec's types. */
export function anyPackets(codec: AnyPacketCodec): Field<readonly AnyPacket[]> {
  const block: Field<readonly AnyPacket[]> = {
    read(input) {
      const list: AnyPacket[] = [];
      while (input.offset < input.end)
        list.push(codec.decode(input.takeBytes(readSize(input.bytes, input.offset + 1, codec.format))));
      return list;
    },
    write(out, list) {
      for (const packet of list) out.append(codec.encode(packet));
    },
  };
  return lengthPrefixed(block, codec.format);
}
