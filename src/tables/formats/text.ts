import { decodeFile, SAVE_AS_UNICODE } from '../../base/decode-file.ts';
import { MAX_LINE_LENGTH, MAX_LINES } from '../limits.ts';
import type { Problems } from '../problems.ts';

/** A decoded file, and where to report what is wrong with it. */
export interface TextFile {
  readonly path: string;
  readonly lines: readonly string[];
  readonly problems: Problems;
  /** The value of `tables.encoding`, for messages. */
  readonly encoding: string;
}

const LINE_END = /\r\n|\r|\n/;

/** Decodes a table and splits it into lines. Reports an error and returns undefined if it is binary or too large. */
export function decodeTable(path: string, bytes: Buffer, encoding: string, problems: Problems): TextFile | undefined {
  const lines = decodeFile(bytes, encoding).split(LINE_END, MAX_LINES + 1);
  const refuse = (line: number, message: string): undefined => {
    problems.error({ file: path, line }, message);
  };

  const binary = lines.findIndex((line) => line.includes('\0'));
  if (binary >= 0) {
    const column = lines[binary].indexOf('\0') + 1;
    return refuse(binary + 1, `this is not plain text (character ${column} is a zero byte); ${SAVE_AS_UNICODE}`);
  }
  if (lines.length > MAX_LINES) return refuse(0, `more than ${MAX_LINES} lines; split it over several folders`);
  const overlong = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
  if (overlong >= 0)
    return refuse(overlong + 1, `more than ${MAX_LINE_LENGTH} characters; put each row on its own line`);
  if (lines.every((line) => line.trim() === '')) {
    problems.warn({ file: path, line: 0 }, 'this file is empty; save the table again, or remove the file');
  }
  return { path, lines, problems, encoding };
}
