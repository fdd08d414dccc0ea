import { MalformedError } from '../../../base/errors.ts';
import { withRoom } from '../../../base/with-room.ts';

/** A growing buffer. `bytes` and `view` are replaced when it grows, so read them after `reserve`. */
export class ByteWriter {
  bytes: Uint8Array;
  view: DataView;
  length = 0;

  constructor(capacity = 256) {
    this.bytes = new Uint8Array(capacity);
    this.view = new DataView(this.bytes.buffer);
  }

  /** Claims `size` more bytes, of unspecified content, and returns their offset. */
  reserve(size: number): number {
    const offset = this.length;
    this.length += size;
    if (this.length > this.bytes.length) {
      this.bytes = withRoom(this.bytes, this.length);
      this.view = new DataView(this.bytes.buffer);
    }
    return offset;
  }

  append(bytes: Uint8Array): number {
    const offset = this.reserve(bytes.length);
    this.bytes.set(bytes, offset);
    return offset;
  }

  appendZeros(size: number): number {
    const offset = this.reserve(size);
    for (let at = offset; at < this.length; at++) this.bytes[at] = 0;
    return offset;
  }

  copy(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }
}

/** A cursor that refuses to pass `end`. */
export class ByteReader {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  offset = 0;
  end: number;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = bytes.length;
  }

  /** Steps over `size` bytes and returns their offset. */
  take(size: number): number {
    const offset = this.offset;
    if (size > this.end - offset) {
      throw new MalformedError(`${size} bytes are needed at offset ${offset}, but ${this.end - offset} are left`);
    }
    this.offset += size;
    return offset;
  }

  takeBytes(size: number): Uint8Array {
    const offset = this.take(size);
    return this.bytes.subarray(offset, offset + size);
  }
}

export function readUint32(bytes: Uint8Array, offset: number): number {
  return (bytes[offset] | (bytes[offset + 1] << 8) | (bytes[offset + 2] << 16) | (bytes[offset + 3] << 24)) >>> 0;
}

export function hexByte(byte: number): string {
  return `0x${byte.toString(16).toUpperCase().padStart(2, '0')}`;
}
