// Splits lines into cells. The game's tables have no quoting, so a stray quote must stay in its cell (T-GEN-3), but
// spreadsheets quote cells in the same files. papaparse and csv-parse both merge two rows that each have a stray quote.
import { quote } from '../problems.ts';
import { holdsNumber } from './numbers.ts';

/** In order of preference. */
export const SEPARATORS = ['\t', ';', ','] as const;
export type Separator = (typeof SEPARATORS)[number];

export const SEPARATOR_NAMES: Readonly<Record<Separator, string>> = { '\t': 'tab', ';': 'semicolon', ',': 'comma' };

export interface CellLine {
  /** The row's first line. A quoted cell can span several. */
  readonly line: number;
  /** Not yet trimmed: most cells of a wide table are never looked at. */
  readonly cells: readonly string[];
  /** An error message, if the row's quotes are unbalanced. */
  readonly fault?: string;
}

const QUOTED = /^ *"([^"]*(?:""[^"]*)*)" */;
const STILL_OPEN = /^ *"[^"]*(?:""[^"]*)*$/;
const MAX_LINES_PER_ROW = 100;

export function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

/** Removes the quotes that a spreadsheet puts round a whole value. Any other quote is part of the text. */
export function unquote(value: string): string {
  const quoted = QUOTED.exec(value);
  return quoted?.[0].length === value.length ? quoted[1].replaceAll('""', '"').trim() : value;
}

/** Yields rows from the line with index `first`. Skips blank lines (T-GEN-4). */
export function* splitCells(lines: readonly string[], separator: Separator, first: number): Generator<CellLine> {
  for (let index = first; index < lines.length; index++) {
    const line = index + 1;
    if (lines[index].includes('"')) {
      const { cells, fault, last } = splitQuoted(lines, index, separator);
      index = last;
      if (cells.some(isFilled)) yield { line, cells, fault };
    } else {
      const cells = lines[index].split(separator);
      if (cells.some(isFilled)) yield { line, cells };
    }
  }
}

function splitQuoted(
  lines: readonly string[],
  first: number,
  separator: Separator,
): { cells: string[]; fault?: string; last: number } {
  const cells: string[] = [];
  let fault: string | undefined;
  let last = first;
  for (let rest: string | undefined = lines[first]; rest !== undefined; ) {
    const quoted = takeQuoted(rest, lines, last, first + MAX_LINES_PER_ROW, separator);
    if (quoted && !swallowsRows(quoted.cell, separator)) {
      cells.push(quoted.cell);
      ({ rest, last } = quoted);
      continue;
    }
    const end: number = rest.indexOf(separator);
    const cell = end < 0 ? rest : rest.slice(0, end);
    rest = end < 0 ? undefined : rest.slice(end + 1);
    cells.push(cell);
    if (separator !== '\t' && STILL_OPEN.test(cell)) {
      const cause = quoted ? `runs on over other rows, to line ${quoted.last + 1}` : 'does not close where a cell ends';
      fault ??= `column ${cells.length}, ${quote(cell)}, opens a quote that ${cause}; close or remove it`;
    }
  }
  return { cells, fault, last };
}

/** Returns the quoted cell that starts `text`, the index of the line where it closes, and the rest of that line. */
function takeQuoted(
  text: string,
  lines: readonly string[],
  index: number,
  limit: number,
  separator: Separator,
): { cell: string; rest?: string; last: number } | undefined {
  let [whole, last] = [text, index];
  if (STILL_OPEN.test(text)) {
    do {
      if (++last >= Math.min(lines.length, limit)) return undefined;
      whole += `\n${lines[last]}`;
    } while (!lines[last].replaceAll('""', '').includes('"'));
  }
  const quoted = QUOTED.exec(whole);
  if (!quoted) return undefined;
  const [cell, end] = [quoted[1].replaceAll('""', '"'), quoted[0].length];
  if (end === whole.length) return { cell, last };
  return whole[end] === separator ? { cell, rest: whole.slice(end + 1), last } : undefined;
}

/** Whether a multi-line quoted cell is really several rows between two stray quotes. */
function swallowsRows(cell: string, separator: Separator): boolean {
  if (!cell.includes('\n') || !cell.includes(separator)) return false;
  return separator === '\t' || cell.replaceAll('\n', separator).split(separator).some(holdsNumber);
}
