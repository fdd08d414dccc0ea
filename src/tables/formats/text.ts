import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { MAX_LINE_LENGTH, MAX_LINES } from '../limits.ts';
import type { Problems } from '../problems.ts';
import { isUnlikelyIn, REPLACEMENT_CHARACTER } from './legacy-encoding.ts';
import { decodeUnicode, isUtf16 } from './unicode.ts';

/** A decoded file, and where to report what is wrong with it. */
export interface TextFile {
  readonly path: string;
  readonly lines: readonly string[];
  readonly problems: Problems;
  /** What its lines that are not Unicode were read as. */
  readonly encoding: string;
  /** Characters from lines that seem to be in some other encoding. */
  readonly garbled: ReadonlySet<string>;
}

const LINE_END = /\r\n|\r|\n/;
const UTF8_BOM = /^\xef\xbb\xbf/;

/** The only place where bytes become text. Gives nothing, after an error, for what cannot be a table. */
export function decodeText(path: string, bytes: Buffer, encoding: string, problems: Problems): TextFile | undefined {
  const { lines, garbled } = decodeLines(bytes, encoding);
  const refuse = (line: number, message: string): undefined => {
    problems.error({ file: path, line }, message);
  };

  const binary = lines.findIndex((line) => line.includes('\0'));
  if (binary >= 0) {
    const column = lines[binary].indexOf('\0') + 1;
    return refuse(binary + 1, `this is not plain text (character ${column} is a zero byte); save it as text in UTF-8`);
  }
  if (lines.length > MAX_LINES) return refuse(0, `more than ${MAX_LINES} lines; split it over several folders`);
  const overlong = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
  if (overlong >= 0)
    return refuse(overlong + 1, `more than ${MAX_LINE_LENGTH} characters; put each row on its own line`);
  if (lines.every((line) => line.trim() === '')) {
    problems.warn({ file: path, line: 0 }, 'this file is empty; save the table again, or remove the file');
  }
  return { path, lines, problems, encoding, garbled };
}

function decodeLines(bytes: Buffer, encoding: string): Pick<TextFile, 'lines' | 'garbled'> {
  const garbled = new Set<string>();
  if (isUtf16(bytes) || isUtf8(bytes)) return { lines: splitLines(decodeUnicode(bytes)), garbled };

  // One file can mix encodings (T-GEN-2). Latin-1 keeps each byte as it is until its line is decoded.
  const lines = splitLines(bytes.toString('latin1').replace(UTF8_BOM, '')).map((latin1) => {
    if (!/[\x80-\xff]/.test(latin1)) return latin1;
    const lineBytes = Buffer.from(latin1, 'latin1');
    if (isUtf8(lineBytes)) return lineBytes.toString('utf8');
    const text = iconv.decode(lineBytes, encoding);
    if (text.includes(REPLACEMENT_CHARACTER) || isUnlikelyIn(encoding, latin1)) {
      for (const character of text) if (character > '\x7f') garbled.add(character);
    }
    return text;
  });
  return { lines, garbled };
}

function splitLines(text: string): string[] {
  return text.split(LINE_END, MAX_LINES + 1);
}
