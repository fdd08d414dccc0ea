// Text is Unicode inside the shard. A byte that its sender's code page does not define is kept as the lone surrogate
// U+DC00 plus that byte, so that it reaches clients of the same code page unchanged.

export interface TextEncoding {
  /** A character that the encoding lacks becomes a placeholder. */
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];

export const UTF8: TextEncoding = { encode: (text) => encoder.encode(text), decode: (bytes) => decoder.decode(bytes) };

/** Strips from user text the control characters that could break a line, reorder text or be interpreted by a client. */
export function plainText(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ').replace(/[\p{Bidi_Control}\u206a-\u206f\ufff9-\ufffb]/gu, '');
}

/** Unlike `trim`, it leaves U+00A0, which may be half of a letter in another code page. */
export const trimSpaces = (text: string): string => text.replace(/^ +| +$/g, '');

/** Cuts between characters, into pieces of at most `maxBytes`. An empty text has none. */
export function splitToFit(text: string, maxBytes: number, encoding: TextEncoding): string[] {
  // No encoding takes more than four bytes for a character.
  if (4 * text.length <= maxBytes || encoding.encode(text).length <= maxBytes) return text === '' ? [] : [text];
  const pieces = [''];
  let room = maxBytes;
  for (const character of text) {
    const { length } = encoding.encode(character);
    if (length > room) {
      pieces.push('');
      room = maxBytes;
    }
    pieces[pieces.length - 1] += character;
    room -= length;
  }
  return pieces;
}

export const cutToFit = (text: string, maxBytes: number, encoding: TextEncoding): string =>
  splitToFit(text, maxBytes, encoding)[0] ?? '';
