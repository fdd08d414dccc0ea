// Data at fixed offsets, which a few packets have after their flagged fields.
import type { Field, PacketReader, PacketWriter } from './codec.ts';

/** Members by name, in rising order of their offset from the packet's first byte. The gaps are zeros. */
export type Struct = Readonly<Record<string, readonly [offset: number, field: Field<unknown>]>>;

/** Picks a struct by the values before it. */
export type StructChoice = (values: Readonly<Record<string, unknown>>) => Struct | undefined;

/** Adds the members to `values`. `input` must span one packet. */
export function readStruct(input: PacketReader, struct: Struct, values: Record<string, unknown>): void {
  for (const [name, [offset, field]] of Object.entries(struct)) {
    input.take(offset - input.offset);
    values[name] = field.read(input, values);
  }
}

/** `out` must hold one packet, from its first byte. */
export function writeStruct(out: PacketWriter, struct: Struct, values: Readonly<Record<string, unknown>>): void {
  for (const [name, [offset, field]] of Object.entries(struct)) {
    if (values[name] === undefined) throw new Error(`${name} has a fixed place, so it cannot be absent`);
    out.appendZeros(offset - out.length);
    field.write(out, values[name], values);
  }
}
