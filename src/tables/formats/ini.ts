import { quote } from '../problems.ts';
import { unquote } from './cells.ts';
import { foldName, isMisspelling, Row } from './row.ts';
import type { TextFile } from './text.ts';

export interface Pair {
  readonly line: number;
  /** Translated through the file's legend (T-GEN-7), then normalised by `foldName`. */
  readonly key: string;
  readonly value: string;
}

/** Keys repeat and their order matters (T-GEN-6), which is why no INI library is used. */
export interface Section {
  readonly line: number;
  readonly name: string;
  readonly pairs: Pair[];
}

const COMMENT = /^(;|#|\/\/)/;
/** Needs a space on both sides, so that a name such as `Guard #2` stays whole. */
const TRAILING_COMMENT = /\s[;#](\s.*)?$/;
const HEADING = /^\[([^\]]*)\]\s*([;#].*)?$/;
const LEGEND_NUMBER = /^\d+$/;

/** `knownKeys` serves only to point out misspellings: every key is kept. */
export function readSections(file: TextFile, knownKeys: readonly string[]): Section[] {
  const sections: Section[] = [];
  const legend = new Map<string, string>();
  const reject = (line: number, message: string): void => file.problems.error({ file: file.path, line }, message);
  const rejectLine = (line: number, text: string): void =>
    reject(line, `cannot read ${quote(text)}; write [number] or Key=value, or start a comment with ;`);
  let title: { line: number; text: string } | undefined;

  for (const [index, untrimmed] of file.lines.entries()) {
    const line = index + 1;
    // A spreadsheet takes a line for one cell, and quotes it if it holds a comma.
    const text = unquote(untrimmed.trim());
    if (text === '' || COMMENT.test(text)) continue;

    const heading = HEADING.exec(text);
    if (heading) {
      sections.push({ line, name: heading[1], pairs: [] });
      continue;
    }
    const equals = text.indexOf('=');
    if (equals < 1) {
      if (sections.length > 0 || text.startsWith('[')) rejectLine(line, text);
      else title ??= { line, text };
      continue;
    }

    const key = text.slice(0, equals).trim();
    const value = readValue(text.slice(equals + 1));
    const section = sections.at(-1);
    if (!LEGEND_NUMBER.test(key)) {
      if (section) section.pairs.push({ line, key: foldName(key), value });
      else reject(line, `${quote(text)} belongs to no section; put a [number] line above it`);
    } else if (!section) {
      legend.set(key, foldName(value)); // T-GEN-7
    } else {
      const name = legend.get(key);
      if (name !== undefined) section.pairs.push({ line, key: name, value });
      else reject(line, `the key ${quote(key)} is not in the legend; name it above the first section, as number=Name`);
    }
  }
  // Text with no section under it is not a title: the file is in some other format.
  if (title && sections.length === 0) rejectLine(title.line, title.text);
  warnOfMisspellings(file, sections, knownKeys);
  return sections;
}

function readValue(text: string): string {
  const value = text.trim();
  const unquoted = unquote(value);
  return unquoted === value ? unquote(text.replace(TRAILING_COMMENT, '').trim()) : unquoted;
}

function warnOfMisspellings(file: TextFile, sections: readonly Section[], knownKeys: readonly string[]): void {
  const seen = new Set<string>();
  for (const { pairs } of sections) {
    for (const { key, line } of pairs) {
      if (seen.has(key)) continue;
      seen.add(key);
      const meant = knownKeys.find((known) => isMisspelling(key, foldName(known)));
      if (meant) file.problems.warn({ file: file.path, line }, `the key ${quote(key)} is not read; is it ${meant}?`);
    }
  }
}

/** The section's heading, as a row whose one column is `section`. */
export function headingOf(file: TextFile, section: Section): Row<'section'> {
  return new Row(file, section.line, [section.name], new Map([['section', 0]]));
}

/** Returns the values of `keys` as a row. Each key may appear once; missing ones are reported at `line`. */
export function rowOf<Key extends string>(
  file: TextFile,
  line: number,
  pairs: readonly Pair[],
  keys: readonly Key[],
): Row<Key> {
  const positions = new Map<Key, number>();
  for (const key of keys) {
    const folded = foldName(key);
    const [first, repeat] = pairs.filter((pair) => pair.key === folded);
    if (first) positions.set(key, pairs.indexOf(first));
    if (repeat) {
      const message = `${key} is ${quote(repeat.value)}, but line ${first.line} already gave it; remove one of them`;
      file.problems.error({ file: file.path, line: repeat.line }, message);
    }
  }
  const values = pairs.map((pair) => pair.value);
  const lines = pairs.map((pair) => pair.line);
  return new Row(file, line, values, positions, lines);
}
