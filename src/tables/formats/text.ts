import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { LONGEST_LINE, MOST_LINES } from '../limits.ts';
import type { Problems } from '../problems.ts';

/** A decoded file, and where to report what is wrong with it. */
export interface TextFile {
  readonly path: string;
  readonly lines: readonly string[];
  readonly problems: Problems;
}

/** What a decoder leaves in place of bytes it cannot read. */
export const REPLACEMENT_CHARACTER = '\ufffd';

const LINE_END = /\r\n|\r|\n/;
const UTF8_BOM = Buffer.from([0xef, 0xbb, 0xbf]);

/** The only place where bytes become text. Gives nothing, after an error, for what cannot be a table. */
export function decodeText(path: string, bytes: Buffer, problems: Problems): TextFile | undefined {
  const lines = decodeLines(bytes);
  const refuse = (line: number, message: string): undefined => {
    problems.error({ file: path, line }, message);
  };

  if (lines.some((line) => line.includes('\0'))) {
    return refuse(0, 'this is not plain text; save it as text in UTF-8, or in UTF-16 with a byte-order mark');
  }
  if (lines.length > MOST_LINES) return refuse(0, `more than ${MOST_LINES} lines; split it over several folders`);
  const overlong = lines.findIndex((line) => line.length > LONGEST_LINE);
  if (overlong >= 0) return refuse(overlong + 1, `more than ${LONGEST_LINE} characters; put each row on its own line`);
  return { path, lines, problems };
}

/** Spreadsheets put quotes round a value that holds a comma. Any other quote is part of the text (T-GEN-3). */
export function unquote(value: string): string {
  if (value.length < 2 || !value.startsWith('"') || !value.endsWith('"')) return value;
  const inner = value.slice(1, -1);
  return inner.replaceAll('""', '').includes('"') ? value : inner.replaceAll('""', '"').trim();
}

function decodeLines(bytes: Buffer): string[] {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return splitLines(iconv.decode(bytes, 'utf16le'));
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return splitLines(iconv.decode(bytes, 'utf16be'));

  const body = bytes.subarray(0, UTF8_BOM.length).equals(UTF8_BOM) ? bytes.subarray(UTF8_BOM.length) : bytes;
  if (isUtf8(body)) return splitLines(body.toString('utf8'));
  // One file can mix encodings (T-GEN-2). Latin-1 keeps each byte as it is until its line is decoded.
  return splitLines(body.toString('latin1')).map((line) => (/[\x80-\xff]/.test(line) ? decodeLine(line) : line));
}

function decodeLine(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  return isUtf8(bytes) ? bytes.toString('utf8') : iconv.decode(bytes, 'cp949');
}

function splitLines(text: string): string[] {
  return text.split(LINE_END, MOST_LINES + 1);
}
