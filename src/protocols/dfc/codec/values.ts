// DFC's kinds of field, all little-endian.
import { MalformedError } from '../../../base/errors.ts';
import { BinaryReader, BinaryWriter } from '../../common/codec/binary.ts';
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

export class Reader extends BinaryReader {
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

  list<Item>(count: number, readItem: () => Item): Item[] {
    return Array.from({ length: count }, readItem);
  }
}

export class Writer extends BinaryWriter {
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
}

/** The bytes that `write` writes. */
export function written(write: (out: Writer) => unknown): Uint8Array {
  const out = new Writer(64);
  write(out);
  return out.copy();
}
