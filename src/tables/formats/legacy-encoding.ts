import iconv from 'iconv-lite';

/** What a decoder leaves in place of bytes it cannot read. */
export const REPLACEMENT_CHARACTER = '\ufffd';

const ASCII = 'Name\t=[1,+2.5];"a-z"\r\n';
/** The first of the 2,350 everyday Hangul syllables, which is two signs in a Western encoding. */
const PROBE = Buffer.from([0xb0, 0xa1]);
const EVERYDAY_HANGUL = /[\xb0-\xc8][\xa1-\xfe]/;
const HANGUL_WORD = /([\xb0-\xc8][\xa1-\xfe]){2}/;

/** It must leave ASCII as it is, because files are cut into lines before they are decoded. */
export function isLegacyEncoding(name: string): boolean {
  return iconv.encodingExists(name) && iconv.decode(Buffer.from(ASCII), name) === ASCII;
}

/**
 * Whether a line, given with one character a byte, is unlikely to be in that encoding. Western accents often decode
 * without fault as CP949, but to rare syllables and Hanja; Korean always decodes as Western text.
 */
export function isUnlikelyIn(encoding: string, bytes: string): boolean {
  const probed = iconv.decode(PROBE, encoding);
  if (probed === '가') return !EVERYDAY_HANGUL.test(bytes);
  return probed === '°¡' && HANGUL_WORD.test(bytes);
}
