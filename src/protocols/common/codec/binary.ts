// Reads and writes little-endian numbers in sequence.
import { ByteReader, ByteWriter } from './bytes.ts';

export class BinaryReader extends ByteReader {
  get left(): number {
    return this.end - this.offset;
  }

  u8(): number {
    return this.bytes[this.take(1)];
  }

  u16(): number {
    return this.view.getUint16(this.take(2), true);
  }

  u32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  rest(): Uint8Array {
    return this.takeBytes(this.left);
  }
}

/** A value that is too large for its field wraps. */
export class BinaryWriter extends ByteWriter {
  u8(...values: number[]): this {
    for (const value of values) {
      const at = this.reserve(1);
      this.bytes[at] = value;
    }
    return this;
  }

  u16(...values: number[]): this {
    for (const value of values) this.u8(value, value >>> 8);
    return this;
  }

  u32(...values: number[]): this {
    for (const value of values) {
      const at = this.reserve(4);
      this.view.setUint32(at, value, true);
    }
    return this;
  }

  raw(bytes: Uint8Array): this {
    this.append(bytes);
    return this;
  }

  zeros(size: number): this {
    this.appendZeros(size);
    return this;
  }
}
