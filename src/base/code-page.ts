import iconv from 'iconv-lite';
import type { TextEncoding } from './text.ts';

const ESCAPE_BASE = 0xdc00;
// oxlint-disable-next-line no-control-regex -- all of ASCII is meant
const ASCII = /^[\0-\x7f]*$/;
/** Matches an escaped byte. With the `u` flag, half of a valid surrogate pair does not match. */
const ESCAPE = /([\udc80-\udcff])/u;

const codePages = new Map<string, TextEncoding>();

/** Returns an ASCII-compatible code page. Decoding and then encoding any bytes reproduces them exactly. */
export function codePage(name: string): TextEncoding {
  const known = codePages.get(name) ?? createCodePage(name);
  codePages.set(name, known);
  return known;
}

function createCodePage(name: string): TextEncoding {
  /** Returns undefined unless the bytes are whole characters that round-trip, with no C1 control codes. */
  function decodeExactly(bytes: Buffer): string | undefined {
    const text = iconv.decode(bytes, name, { stripBOM: false });
    return !/[\x80-\x9f\ufffd]/.test(text) && iconv.encode(text, name).equals(bytes) ? text : undefined;
  }

  /** Cache of decoded characters by their one or two bytes, so that invalid text is no slower than valid text. */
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
    // An unencodable character becomes one `?`, not one for each surrogate.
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

/** Replaces each escaped byte with the Latin-1 character of that value, for callers that need well-formed text. */
export const withBytesAsLatin1 = (text: string): string =>
  text.replace(new RegExp(ESCAPE, 'gu'), (escape) => String.fromCharCode(escape.charCodeAt(0) - ESCAPE_BASE));
