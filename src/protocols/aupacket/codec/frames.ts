import { MalformedError } from '../../../base/errors.ts';
import { TooLargeError } from '../../../contracts/limits.ts';
import { BLOCK_BYTES, type Blowfish } from '../../common/codec/blowfish.ts';
import { hexByte, readUint32 } from '../../common/codec/bytes.ts';
import { PACKET_START } from './codec.ts';
import { FORMAT_64, type Format, readSize, writeSize } from './formats.ts';

export interface FrameMarkers {
  readonly start: number;
  readonly end: number;
}

export const SERVER_FRAME: FrameMarkers = { start: 0xa1, end: 0xaf };
export const CLIENT_FRAME: FrameMarkers = { start: 0xb1, end: 0xbf };
export const KEY_BYTES = 32;

export const FRAME_HEADER_BYTES = FORMAT_64.frameHeaderBytes;

export function paddedSize(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
}

export function sealFrame(
  packet: Uint8Array,
  markers: FrameMarkers,
  counter: number,
  cipher: Blowfish,
  format = FORMAT_64,
): Uint8Array {
  const frame = new Uint8Array(format.frameOverhead + paddedSize(packet.length));
  const view = new DataView(frame.buffer);
  frame[0] = markers.start;
  writeSize(view, 1, frame.length, format);
  view.setUint32(format.sizeEnd, counter, true);
  frame.set(packet, format.frameHeaderBytes);
  cipher.encrypt(frame.subarray(format.frameHeaderBytes, -1));
  frame[frame.length - 1] = markers.end;
  return frame;
}

export function cipherTextOf(frame: Uint8Array, markers: FrameMarkers, format = FORMAT_64): Uint8Array {
  const end = frame[frame.length - 1];
  if (end !== markers.end) throw new MalformedError(`a frame ends with ${hexByte(end)}, not ${hexByte(markers.end)}`);
  return frame.subarray(format.frameHeaderBytes, -1);
}

export function counterOf(frame: Uint8Array, format: Format): number {
  return readUint32(frame, format.sizeEnd);
}

/** The packet in a frame's decrypted data. What follows it is padding, and need not be zero. */
export function withoutPadding(plain: Uint8Array, format = FORMAT_64): Uint8Array {
  const size = readSize(plain, 1, format);
  if (plain[0] !== PACKET_START || size > plain.length) {
    throw new MalformedError('a frame does not decrypt to a packet');
  }
  return plain.subarray(0, size);
}

const EMPTY: Uint8Array = new Uint8Array(0);

/** Cuts a byte stream into clear packets and frames, however it was chunked. */
export class UnitSplitter {
  /** May be changed between units (a unit is one packet or frame). */
  format: Format;
  private readonly markers: FrameMarkers;
  private readonly maxBytes: number;
  /** Holds the unread bytes from `start` to `end`. Units are views of it, so its read part is never rewritten. */
  private buffer = EMPTY;
  private start = 0;
  private end = 0;

  constructor(markers: FrameMarkers, maxBytes: number, format = FORMAT_64) {
    this.format = format;
    this.markers = markers;
    this.maxBytes = maxBytes;
  }

  /** Keeps `chunk`, which the caller must not reuse. */
  push(chunk: Uint8Array): void {
    if (this.start === this.end) {
      this.hold(chunk, chunk.length);
      return;
    }
    if (this.end + chunk.length > this.buffer.length) {
      // Doubling keeps a stream that arrives a byte at a time linear.
      const unread = this.buffer.subarray(this.start, this.end);
      this.hold(new Uint8Array(2 * unread.length + chunk.length), unread.length);
      this.buffer.set(unread);
    }
    this.buffer.set(chunk, this.end);
    this.end += chunk.length;
  }

  /** Returns the next unit's byte at `offset`, if it has arrived. */
  peek(offset: number): number | undefined {
    return this.start + offset < this.end ? this.buffer[this.start + offset] : undefined;
  }

  /** The next whole unit, if it has arrived. Its marker and size are checked before waiting for the rest. */
  next(): Uint8Array | undefined {
    const { buffer, format, start } = this;
    const available = this.end - start;
    if (available === 0) return undefined;
    const marker = buffer[start];
    if (marker !== PACKET_START && marker !== this.markers.start) {
      throw new MalformedError(`${hexByte(marker)} starts neither a packet nor a frame`);
    }
    if (available < format.sizeEnd) return undefined;
    const size = readSize(buffer, start + 1, format);
    this.checkSize(marker, size);
    if (available < size) return undefined;

    this.start += size;
    if (this.start === this.end) this.hold(EMPTY, 0);
    return buffer.subarray(start, start + size);
  }

  private hold(buffer: Uint8Array, end: number): void {
    this.buffer = buffer;
    this.start = 0;
    this.end = end;
  }

  private checkSize(marker: number, size: number): void {
    const { frameOverhead, minPacketBytes } = this.format;
    const [unit, payload] = marker === PACKET_START ? ['packet', size] : ['frame', size - frameOverhead];
    if (size > this.maxBytes) throw new TooLargeError(`a ${unit} claims ${size} bytes; the limit is ${this.maxBytes}`);
    if (payload < minPacketBytes || (unit === 'frame' && payload % BLOCK_BYTES !== 0)) {
      throw new MalformedError(`no ${unit} can have ${size} bytes`);
    }
  }
}
