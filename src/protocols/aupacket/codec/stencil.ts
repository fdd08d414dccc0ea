import { WINDOWS_1252 } from '../../common/codec/windows-1252.ts';
import { type PacketLayout, PacketWriter, type Values, writePacket } from './codec.ts';
import { paddedSize } from './frames.ts';

/** The dotted paths to the fields of `T`. */
type Path<T> = T extends Uint8Array | readonly unknown[] | string | number | bigint
  ? never
  : { [Name in keyof T & string]-?: Name | `${Name}.${Path<NonNullable<T[Name]>>}` }[keyof T & string];

/** A packet encoded ahead of time. Hot paths copy `bytes`, then overwrite the fields that `at` locates. */
export interface Stencil<Hole extends string> {
  /** Zero-padded to whole cipher blocks. */
  readonly bytes: Uint8Array;
  readonly at: Readonly<Record<Hole, number>>;
}

/** Stencils of one shape share their offsets, which then stay in the processor's cache. There are few shapes. */
const sharedOffsets = new Map<string, object>();

export function stencil<L extends PacketLayout, Hole extends string>(
  of: L,
  sample: Values<L>,
  holes: Record<Hole, Path<Values<L>>>,
  encoding = WINDOWS_1252,
): Stencil<Hole> {
  const out = new PacketWriter();
  out.encoding = encoding;
  const offsets = new Map<string, number>();
  out.offsets = offsets;
  writePacket(out, of, sample);
  out.appendZeros(paddedSize(out.length) - out.length);

  const at = {} as Record<Hole, number>;
  for (const hole of Object.keys(holes) as Hole[]) {
    const offset = offsets.get(holes[hole]);
    if (offset === undefined) throw new Error(`the sample ${of.name} packet has no ${holes[hole]}`);
    at[hole] = offset;
  }
  const shape = JSON.stringify(at);
  if (!sharedOffsets.has(shape)) sharedOffsets.set(shape, at);
  return { bytes: out.copy(), at: sharedOffsets.get(shape) as typeof at };
}
