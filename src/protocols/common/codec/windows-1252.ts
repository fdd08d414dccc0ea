import type { TextEncoding } from '../../../base/text.ts';

// Bytes 0x80–0x9F, where it differs from Latin-1. A table, because Node 20's TextDecoder gets them wrong.
const HIGH_CHARACTERS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const QUESTION_MARK = 0x3f;

function toByte(character: string): number {
  const code = character.charCodeAt(0);
  if (code < 0x80 || (code >= 0xa0 && code <= 0xff)) return code;
  const index = HIGH_CHARACTERS.indexOf(character);
  return index < 0 ? QUESTION_MARK : 0x80 + index;
}

export function encodeText(text: string): Uint8Array {
  const bytes: number[] = [];
  for (const character of text) bytes.push(toByte(character));
  return new Uint8Array(bytes);
}

export function decodeText(bytes: Uint8Array): string {
  let text = '';
  for (const byte of bytes) {
    text += byte >= 0x80 && byte < 0xa0 ? HIGH_CHARACTERS[byte - 0x80] : String.fromCharCode(byte);
  }
  return text;
}

export const WINDOWS_1252: TextEncoding = { encode: encodeText, decode: decodeText };
