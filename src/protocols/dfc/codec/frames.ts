import { MalformedError } from '../../../base/errors.ts';
import { TooLargeError } from '../../../contracts/limits.ts';
import { ByteWriter, hexByte, readUint32 } from '../../common/codec/bytes.ts';
import { deflate, inflate } from '../../common/codec/compression.ts';
import { type Address, Reader, type Writer } from './values.ts';

export const HEADER_BYTES = 8;
/** The game client's limit, both for a frame's body and for its inflated payload. */
export const MAX_FRAME_BYTES = 1_048_576;
/** Below this, setting up a compressor costs far more than it saves. */
const MIN_COMPRESSED_BYTES = 256;

export const FrameType = { plainGateway: 0x02, plainChannel: 0x06, gateway: 0x0a, channel: 0x0e } as const;
export const Route = { login: '0.0', heartbeat: '0.2', opening: '0.3', channels: '1.15' } as const;

type Structure = 'uncompressed' | 'zlib1' | 'zlib2' | 'zlib3';

const TYPES: Record<Structure, readonly number[]> = {
  uncompressed: [0x02, 0x04, 0x06, 0x10],
  zlib1: [0x08, 0x0e, 0x18],
  zlib2: [0x0c, 0x12, 0x14, 0x16],
  zlib3: [0x0a, 0x1a],
};
const STRUCTURES = new Map(
  Object.entries(TYPES).flatMap(([structure, types]) => types.map((type) => [type, structure as Structure] as const)),
);

export interface Frame {
  readonly type: number;
  /** Junk, from a client. */
  readonly destination: Address;
  /** In Zlib 3 and type 02. */
  readonly route?: Address;
  /** These two are in Zlib 1 and type 06. */
  readonly source?: Address;
  readonly target?: Address;
  readonly payload: Uint8Array;
}

export function structureOf(type: number): Structure {
  const structure = STRUCTURES.get(type);
  if (!structure) throw new MalformedError(`${hexByte(type)} is no type of frame`);
  return structure;
}

const hasRoute = (type: number): boolean => type === FrameType.plainGateway || structureOf(type) === 'zlib3';
const hasSource = (type: number): boolean => type === FrameType.plainChannel || structureOf(type) === 'zlib1';

/**
 * Returns the size of the first frame in `bytes`, or undefined until its header arrives. Throws on an invalid header.
 */
export function frameSize(bytes: Uint8Array): number | undefined {
  if (bytes.length > 0) structureOf(bytes[0]);
  if (bytes.length < HEADER_BYTES) return undefined;
  // The game's client puts junk in the fourth byte.
  const length = readUint32(bytes, 4) & 0xff_ffff;
  if (length > MAX_FRAME_BYTES)
    throw new TooLargeError(`a frame claims ${length} bytes; the limit is ${MAX_FRAME_BYTES}`);
  return HEADER_BYTES + length;
}

/** Reads the frame that `bytes` begin with. */
export function decodeFrame(bytes: Uint8Array): Frame {
  const size = frameSize(bytes);
  if (size === undefined) throw new MalformedError('the input ends inside the header of a frame');
  if (size > bytes.length) throw new MalformedError(`a frame claims ${size} bytes, but ${bytes.length} are left`);
  const reader = new Reader(bytes.subarray(0, size));
  const [type, destination] = [reader.u8(), reader.address(), reader.u32()];
  if (hasRoute(type)) return { type, destination, route: reader.address(), payload: readPayload(reader, type) };
  if (!hasSource(type)) return { type, destination, payload: readPayload(reader, type) };
  const [source, , target] = [reader.address(), reader.u16(), reader.address()];
  return { type, destination, source, target, payload: readPayload(reader, type) };
}

function readPayload(reader: Reader, type: number): Uint8Array {
  const structure = structureOf(type);
  if (structure === 'uncompressed') return reader.rest();
  const leading = structure === 'zlib2' ? reader.takeBytes(Math.max(0, reader.left - 4)) : undefined;
  const size = reader.u32();
  if (size > MAX_FRAME_BYTES)
    throw new TooLargeError(`a frame claims to inflate to ${size} bytes; the limit is ${MAX_FRAME_BYTES}`);
  const payload = inflate(leading ?? reader.rest(), size);
  if (payload.length !== size)
    throw new MalformedError(`a frame inflates to ${payload.length} bytes, but claims ${size}`);
  return payload;
}

export function writeFrame(out: Writer, frame: Frame): void {
  const { type, destination, route = '0.0', source = '0.0', target = '1.0', payload } = frame;
  const structure = structureOf(type);
  const start = out.length;
  out.u8(type).address(destination).u32(0);
  if (hasRoute(type)) out.address(route);
  if (hasSource(type)) out.address(source).u16(1).address(target);
  if (structure === 'zlib1' || structure === 'zlib3') out.u32(payload.length);
  if (structure === 'uncompressed') out.raw(payload);
  else if (payload.length < MIN_COMPRESSED_BYTES) writeStored(out, payload);
  else out.raw(deflate(payload));
  if (structure === 'zlib2') out.u32(payload.length);
  out.view.setUint32(start + 4, out.length - start - HEADER_BYTES, true);
}

/** A zlib stream of one stored block, with its Adler-32 (RFC 1950 and 1951). */
function writeStored(out: Writer, payload: Uint8Array): void {
  let [low, high] = [1, 0];
  for (const byte of payload) {
    low = (low + byte) % 65_521;
    high = (high + low) % 65_521;
  }
  out.u8(0x78, 0x01, 0x01).u16(payload.length, ~payload.length).raw(payload);
  out.u8(high >> 8, high, low >> 8, low);
}

/** Cuts a byte stream into frames, however it was chunked. */
export class FrameSplitter {
  private held = new ByteWriter();
  private start = 0;

  push(chunk: Uint8Array): void {
    this.held.append(chunk);
  }

  /** The next whole frame, if it has arrived. Its type and length are checked before waiting for the rest. */
  next(): Uint8Array | undefined {
    const unread = this.held.bytes.subarray(this.start, this.held.length);
    const size = frameSize(unread);
    if (size !== undefined && size <= unread.length) {
      this.start += size;
      return unread.subarray(0, size);
    }
    if (this.start === 0) return undefined;
    // A new buffer, as frames are views of the old one, and it may have grown large.
    this.held = new ByteWriter(unread.length);
    this.held.append(unread);
    this.start = 0;
    return undefined;
  }
}
