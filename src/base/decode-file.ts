import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** What `decodeFile` returns in place of bytes that are invalid in the encoding. */
export const REPLACEMENT_CHARACTER = '\ufffd';

/** How to fix a file that does not decode to text. */
export const SAVE_AS_UNICODE = 'save it as UTF-8, or as UTF-16 with a byte-order mark';

/** By the first two bytes of the byte-order mark. */
const MARKED_ENCODINGS: Partial<Record<string, string>> = { efbb: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

/** Decodes a whole file as its byte-order mark says, else as UTF-8 if it is valid UTF-8, else in `legacyEncoding`. */
export function decodeFile(bytes: Buffer, legacyEncoding = 'utf-8'): string {
  const marked = MARKED_ENCODINGS[bytes.toString('hex', 0, 2)];
  return iconv.decode(bytes, marked ?? (isUtf8(bytes) ? 'utf-8' : legacyEncoding));
}
