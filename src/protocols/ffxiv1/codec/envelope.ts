// BasePackets, the frames on the wire, and the SubPackets in them.
import { MalformedError } from '../../../base/errors.ts';
import { TooLargeError } from '../../../contracts/limits.ts';
import { ByteWriter, readUint32 } from '../../common/codec/bytes.ts';
import { inflate } from '../../common/codec/compression.ts';
import { viewOf } from './fields.ts';

/** BasePacket, SubPacket and game message headers all have this size. */
export const HEADER_BYTES = 0x10;
export const MAX_PACKET_BYTES = 0xffff;
/** Retail's servers kept theirs under 0x1000 bytes. */
const MAX_SENT_BYTES = 0xfff;

export const ConnectionType = { zone: 1, chat: 2, lobby: 3 } as const;
export const SubpacketType = {
  worldHello: 1,
  worldWelcome: 2,
  message: 3,
  ping: 7,
  pong: 8,
  lobbyHello: 9,
  lobbyWelcome: 0xa,
  /** Types from here up are used only between emulators' servers. */
  firstPrivate: 1_000,
} as const;

export interface BasePacket {
  /** The size on the wire. */
  readonly size: number;
  readonly isCompressed: boolean;
  readonly connectionType: number;
  /** Each with its header. They share no memory with the input. */
  readonly subpackets: Uint8Array[];
}

export const readUint16 = (bytes: Uint8Array, offset: number): number => bytes[offset] | (bytes[offset + 1] << 8);

export const typeOf = (subpacket: Uint8Array): number => readUint16(subpacket, 2);
export const sourceOf = (subpacket: Uint8Array): number => readUint32(subpacket, 4);
export const targetOf = (subpacket: Uint8Array): number => readUint32(subpacket, 8);
export const payloadOf = (subpacket: Uint8Array): Uint8Array => subpacket.subarray(HEADER_BYTES);

/** Returns a SubPacket whose payload is zeros. */
export function newSubpacket(type: number, payloadBytes: number, source = 0, target = 0): Uint8Array {
  const subpacket = new Uint8Array(HEADER_BYTES + payloadBytes);
  const view = viewOf(subpacket);
  view.setUint16(0, subpacket.length, true);
  view.setUint16(2, type, true);
  view.setUint32(4, source, true);
  view.setUint32(8, target, true);
  return subpacket;
}

export function firstSubpacket(bytes: Uint8Array): Uint8Array {
  if (bytes.length < HEADER_BYTES) throw new MalformedError("a SubPacket's header overruns its packet");
  const size = readUint16(bytes, 0);
  const minSize = typeOf(bytes) === SubpacketType.message ? 2 * HEADER_BYTES : HEADER_BYTES;
  if (size < minSize) throw new MalformedError(`a SubPacket claims ${size} bytes, but its headers take ${minSize}`);
  if (size > bytes.length) throw new MalformedError(`a SubPacket claims ${size} bytes, but ${bytes.length} are left`);
  return bytes.subarray(0, size);
}

/** Returns undefined until the whole BasePacket has arrived. */
export function firstPacket(bytes: Uint8Array, maxBytes = MAX_PACKET_BYTES): BasePacket | undefined {
  const sizeEnd = 6;
  if (bytes.length < sizeEnd) return undefined;
  const size = readUint16(bytes, 4);
  if (size < HEADER_BYTES) throw new MalformedError(`a BasePacket claims ${size} bytes, which is less than its header`);
  if (size > maxBytes) throw new TooLargeError(`a BasePacket claims ${size} bytes, and the limit is ${maxBytes}`);
  if (bytes.length < size) return undefined;

  const isCompressed = bytes[1] === 1;
  const stored = bytes.subarray(HEADER_BYTES, size);
  let rest = isCompressed ? inflate(stored, MAX_PACKET_BYTES) : new Uint8Array(stored);
  const subpackets: Uint8Array[] = [];
  for (let left = readUint16(bytes, 6); left > 0; left--) {
    const subpacket = firstSubpacket(rest);
    subpackets.push(subpacket);
    rest = rest.subarray(subpacket.length);
  }
  return { size, isCompressed, connectionType: readUint16(bytes, 2), subpackets };
}

/** Finds the packets in a stream, however it is cut. */
export class PacketSplitter {
  private readonly received = new ByteWriter();
  private readonly maxBytes: number;
  private start = 0;

  constructor(maxBytes = MAX_PACKET_BYTES) {
    this.maxBytes = maxBytes;
  }

  push(chunk: Uint8Array): void {
    const { received, start } = this;
    if (start > 0) received.bytes.copyWithin(0, start, received.length);
    received.length -= start;
    this.start = 0;
    received.append(chunk);
  }

  next(): BasePacket | undefined {
    const packet = firstPacket(this.received.bytes.subarray(this.start, this.received.length), this.maxBytes);
    this.start += packet?.size ?? 0;
    return packet;
  }
}

export interface Wrapping {
  /** Unix time. With 0, as in a handshake, game messages keep the time that they have. */
  readonly timeMs: number;
  /** The default is 1. */
  readonly firstByte?: number;
  readonly connectionType?: number;
  /** Replaces each game message's target, and its source too if that is 0. */
  readonly target?: number;
  readonly cipher?: { encrypt(payload: Uint8Array): void };
}

/** Packs the SubPackets into as few BasePackets as possible, without modifying the input. */
export function wrap(subpackets: readonly Uint8Array[], wrapping: Wrapping): Uint8Array {
  const { timeMs, firstByte = 1, connectionType = 0, target, cipher } = wrapping;
  const out = new ByteWriter(subpackets.reduce((sum, { length }) => sum + length, HEADER_BYTES));
  let header = -1;
  for (const subpacket of subpackets) {
    if (header < 0 || out.length - header + subpacket.length > MAX_SENT_BYTES) {
      header = out.appendZeros(HEADER_BYTES);
      out.view.setUint8(header, firstByte);
      out.view.setUint16(header + 2, connectionType, true);
      out.view.setBigUint64(header + 8, BigInt(timeMs), true);
    }
    const at = out.append(subpacket);
    const { bytes, view } = out;
    view.setUint16(header + 4, out.length - header, true);
    view.setUint16(header + 6, readUint16(bytes, header + 6) + 1, true);
    if (typeOf(subpacket) === SubpacketType.message) {
      if (timeMs > 0) view.setUint32(at + HEADER_BYTES + 8, timeMs / 1_000, true);
      if (target !== undefined) view.setUint32(at + 4, sourceOf(subpacket) || target, true);
      if (target !== undefined) view.setUint32(at + 8, target, true);
    }
    cipher?.encrypt(bytes.subarray(at + HEADER_BYTES, out.length));
  }
  return out.bytes.subarray(0, out.length);
}
