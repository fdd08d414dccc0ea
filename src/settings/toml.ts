// Reads a settings file, and explains common TOML mistakes.
import { readFileSync, statSync } from 'node:fs';
import { parse, TomlError } from 'smol-toml';
import { decodeFile, SAVE_AS_UNICODE } from '../base/decode-file.ts';
import { UsageError, UserError } from '../base/errors.ts';

export interface TomlEntry {
  /** With its section, as in `net.host`. */
  readonly key: string;
  readonly value: unknown;
  /** The value as it was typed, if it has a line of its own. */
  readonly text: string;
  /** The file and, if it is known, the line. */
  readonly source: string;
}

export const BACKSLASH_ADVICE = 'a backslash between double quotes starts an escape, so write / or use single quotes';

const MAX_BYTES = 2 ** 20;
const HEADING = /^\s*\[([\w. ]+)\]/;
const ASSIGNMENT = /^\s*([\w.]+)\s*=([^#]*)/;

/** Advice for a line that does not parse; the first match wins. No advice quotes the line, which may hold a token. */
const ADVICE_BY_MISTAKE: readonly [RegExp, string][] = [
  [/\0/, `this is not plain text; ${SAVE_AS_UNICODE}`],
  [/^\s*(;|\/\/)/, 'start a comment with #'],
  [/[\u2018\u2019\u201c-\u201e]/, 'replace the curly quotes with straight ones'],
  [/^[^#"']*[\u00a0\u3000]/, 'replace the no-break or wide space with an ordinary one'],
  [/"[^"]*\\/, BACKSLASH_ADVICE],
  [/^\s*[^\s=[\]#][^=[\]]*$/, 'write key = value, or start a comment with #'],
  [/=\s*(#.*)?$/, 'give it a value, or remove the line'],
  [
    /=\s*[+-]?\d[\d.]*([,' ]\d[\d.]*)+\s*(#.*)?$/,
    'write a point for decimals, no mark between thousands, and [ ] round a list',
  ],
  [/=\s*\[[^"']*;/, 'put commas between the items, and write a point for decimals'],
  [/\s(;|\/\/)/, 'start a comment with #'],
  [/=\s*(true|false|yes|no|on|off)\s*(#.*)?$/i, 'write true or false, in lower case'],
  [/=\s*(\[\s*)?[^\s"'[]/, 'put quotes round text, and write a number with digits and a point only'],
];

export function readToml(path: string): TomlEntry[] {
  const lines = readText(path).split(/\r\n?|\n/);
  const assignments = findAssignments(lines);
  return flatten(parseLines(path, lines), '').map(([key, value]) => {
    const found = assignments.get(key);
    return { key, value, text: found?.text ?? '', source: found ? `${path}:${found.line}` : path };
  });
}

function readText(path: string): string {
  try {
    if (statSync(path).size <= MAX_BYTES) return decodeFile(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`cannot read the settings file ${path} (${code}); check the path`);
  }
  throw new UserError(`${path} is over ${MAX_BYTES} bytes, too large for a settings file; check the path`);
}

function parseLines(path: string, lines: readonly string[]): object {
  try {
    return parse(lines.join('\n'));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n')[0];
    const advice = cause.includes('redefine')
      ? 'give each key and each [section] once'
      : ADVICE_BY_MISTAKE.find(([mistake]) => mistake.test(lines[error.line - 1] ?? ''))?.[1];
    throw new UsageError(`${path}:${error.line}:${error.column}: ${cause}${advice ? `; ${advice}` : ''}`);
  }
}

/** Finds each key's line number and raw text, which the TOML parser does not report. */
function findAssignments(lines: readonly string[]): Map<string, { line: number; text: string }> {
  const assignments = new Map<string, { line: number; text: string }>();
  let prefix = '';
  for (const [index, line] of lines.entries()) {
    const [heading, assignment] = [HEADING.exec(line), ASSIGNMENT.exec(line)];
    if (heading) prefix = `${heading[1].trim()}.`;
    if (assignment) assignments.set(prefix + assignment[1], { line: index + 1, text: assignment[2].trim() });
  }
  return assignments;
}

function flatten(table: object, prefix: string): [string, unknown][] {
  return Object.entries(table).flatMap(([name, value]: [string, unknown]) => {
    const isTable = typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
    return isTable ? flatten(value, `${prefix}${name}.`) : [[prefix + name, value]];
  });
}
