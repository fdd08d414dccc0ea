// The packet and frame headers of the game's two clients.
import { readUint32 } from '../../common/codec/bytes.ts';

export interface Format {
  readonly bits: 32 | 64;
  /** The width of a packet's or frame's size, and of a block's or mini-packet's length. */
  readonly sizeBytes: number;
  /** The offset of a packet's type, and of a frame's counter. */
  readonly sizeEnd: number;
  readonly headerBytes: number;
  readonly minPacketBytes: number;
  readonly frameHeaderBytes: number;
  readonly frameOverhead: number;
}

function formatOf(bits: 32 | 64): Format {
  const sizeBytes = bits / 16;
  const sizeEnd = 1 + sizeBytes;
  // The type, the header flags, the owner and the timestamp.
  const headerBytes = sizeEnd + 1 + 1 + 4 + bits / 8;
  const frameHeaderBytes = sizeEnd + 4;
  return {
    bits,
    sizeBytes,
    sizeEnd,
    headerBytes,
    minPacketBytes: headerBytes + 2,
    frameHeaderBytes,
    frameOverhead: frameHeaderBytes + 1,
  };
}

export const FORMAT_64 = formatOf(64);
export const FORMAT_32 = formatOf(32);

export function readSize(bytes: Uint8Array, at: number, format: Format): number {
  return format === FORMAT_64 ? readUint32(bytes, at) : bytes[at] | (bytes[at + 1] << 8);
}

export function writeSize(view: DataView, at: number, size: number, format: Format): void {
  if (format === FORMAT_64) view.setUint32(at, size, true);
  else view.setUint16(at, size, true);
}

const TICK_AT = 9;

/** The timestamp of a 32-bit packet. */
export function tickOf(packet: Uint8Array): number {
  return readUint32(packet, TICK_AT);
}

export function withTick(packet: Uint8Array, tick: number): Uint8Array {
  const stamped = new Uint8Array(packet);
  new DataView(stamped.buffer).setUint32(TICK_AT, tick, true);
  return stamped;
}
