import iconv from 'iconv-lite';
import type { TextEncoding } from './text.ts';

const ESCAPE_BASE = 0xdc00;
// oxlint-disable-next-line no-control-regex -- all of ASCII is meant
const ASCII = /^[\0-\x7f]*$/;
/** In a Unicode pattern, half of a pair does not match. */
const ESCAPE = /([\udc80-\udcff])/u;

const codePages = new Map<string, TextEncoding>();

/** A code page that leaves ASCII as it is. Whatever bytes it decodes, it encodes to the same again. */
export function codePage(name: string): TextEncoding {
  const known = codePages.get(name) ?? createCodePage(name);
  codePages.set(name, known);
  return known;
}

function createCodePage(name: string): TextEncoding {
  /** Undefined unless they are whole characters that encode back to them, and no controls beyond ASCII's. */
  function decodeExactly(bytes: Buffer): string | undefined {
    const text = iconv.decode(bytes, name, { stripBOM: false });
    return !/[\x80-\x9f\ufffd]/.test(text) && iconv.encode(text, name).equals(bytes) ? text : undefined;
  }

  /** By its bytes, of which there are one or two. Kept, so that a line of junk costs no more than any other. */
  const characters = new Map<number, string | undefined>();

  function characterAt(bytes: Buffer, at: number, size: number): string | undefined {
    if (at + size > bytes.length) return undefined;
    const key = bytes.readUintBE(at, size);
    if (!characters.has(key)) characters.set(key, decodeExactly(bytes.subarray(at, at + size)));
    return characters.get(key);
  }

  function decodeEach(bytes: Buffer): string {
    let text = '';
    for (let at = 0; at < bytes.length; at++) {
      const single = characterAt(bytes, at, 1);
      const double = single === undefined ? characterAt(bytes, at, 2) : undefined;
      text += single ?? double ?? String.fromCharCode(ESCAPE_BASE + bytes[at]);
      if (double !== undefined) at++;
    }
    return text;
  }

  function encodePart(part: string): Buffer {
    if (ASCII.test(part)) return Buffer.from(part, 'latin1');
    if (part.length === 1 && ESCAPE.test(part)) return Buffer.of(part.charCodeAt(0) - ESCAPE_BASE);
    // One stand-in for a character, and not one for each half of it.
    return iconv.encode(
      part.replace(/[\u{10000}-\u{10ffff}\ufffd]/gu, (rare) =>
        decodeExactly(iconv.encode(rare, name)) === rare ? rare : '?',
      ),
      name,
    );
  }

  return {
    decode(given) {
      const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
      const latin1 = bytes.toString('latin1');
      return ASCII.test(latin1) ? latin1 : (decodeExactly(bytes) ?? decodeEach(bytes));
    },
    encode: (text) => (ESCAPE.test(text) ? Buffer.concat(text.split(ESCAPE).map(encodePart)) : encodePart(text)),
  };
}

export const hasUndefinedBytes = (text: string): boolean => ESCAPE.test(text);

/** For what needs well-formed text: each undefined byte as the character of its number. */
export const withBytesAsLatin1 = (text: string): string =>
  text.replace(new RegExp(ESCAPE, 'gu'), (escape) => String.fromCharCode(escape.charCodeAt(0) - ESCAPE_BASE));
