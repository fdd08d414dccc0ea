// DFC's kinds of field, all little-endian.
import { MalformedError } from '../../../base/errors.ts';
import { ByteReader, ByteWriter } from '../../common/codec/bytes.ts';
import { decodeText } from '../../common/codec/windows-1252.ts';

/** `kind.id`, in decimal. */
export type Address = `${number}.${number}`;

const FIXED_ONE = 256;
const INT32_MAX = 2 ** 31 - 1;

/** Accents are dropped, control characters become spaces, and other non-ASCII characters become `?`. */
function toAscii(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[^ -~]/gu, '?');
}

export class Reader extends ByteReader {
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

  fixed(): number {
    return this.view.getInt32(this.take(4), true) / FIXED_ONE;
  }

  /** Bytes beyond ASCII are read as Windows-1252. */
  text(): string {
    const zero = this.bytes.indexOf(0, this.offset);
    if (zero < 0) throw new MalformedError(`the text at offset ${this.offset} has no end`);
    return decodeText(this.takeBytes(zero + 1 - this.offset).subarray(0, -1));
  }

  address(): Address {
    return `${this.u8()}.${this.u16()}`;
  }

  rest(): Uint8Array {
    return this.takeBytes(this.left);
  }

  list<Item>(count: number, readItem: () => Item): Item[] {
    return Array.from({ length: count }, readItem);
  }
}

export class Writer extends ByteWriter {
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

  /** Values are clamped to the field's range. */
  fixed(...values: number[]): this {
    for (const value of values) this.u32(Math.max(-INT32_MAX - 1, Math.min(INT32_MAX, Math.round(value * FIXED_ONE))));
    return this;
  }

  text(text: string): this {
    const ascii = toAscii(text);
    const at = this.reserve(ascii.length);
    for (let index = 0; index < ascii.length; index++) this.bytes[at + index] = ascii.charCodeAt(index);
    return this.u8(0);
  }

  address(address: Address): this {
    const [kind, id] = address.split('.');
    return this.u8(Number(kind)).u16(Number(id));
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

/** The bytes that `write` writes. */
export function written(write: (out: Writer) => unknown): Uint8Array {
  const out = new Writer(64);
  write(out);
  return out.copy();
}
