import { quote } from '../problems.ts';
import { type CellLine, SEPARATOR_NAMES, SEPARATORS, type Separator, splitCells } from './cells.ts';
import type { TextFile } from './text.ts';

/** A file of cells, whose separator is known. */
export interface Sheet extends TextFile {
  readonly separator: Separator;
}

/** The header must be among this many non-blank lines. */
export const TOP_LINES = 20;
/** A first line that tells Excel the separator. */
const SEPARATOR_HINT = /^"?sep=([\t;,])"?[\t;, ]*$/i;

/** Picks the separator with which the file's first lines get the highest `score`. */
export function openSheet(file: TextFile, score: (top: readonly CellLine[]) => number): Sheet {
  // Excel's `sep=` line is ignored, because it remains when the file is saved with another separator.
  const scores = SEPARATORS.map((separator) => score(topOf({ ...file, separator })));
  return { ...file, separator: SEPARATORS[scores.indexOf(Math.max(...scores))] };
}

export function topOf(sheet: Sheet): CellLine[] {
  const top: CellLine[] = [];
  for (const line of linesOf(sheet)) if (top.push(line) === TOP_LINES) break;
  return top;
}

/** Yields the non-blank rows from line number `from`. A row that cannot be split into cells is reported instead. */
export function* readCells(sheet: Sheet, from = 1): Generator<CellLine> {
  for (const cellLine of linesOf(sheet)) {
    const { line, fault } = cellLine;
    if (line < from) continue;
    if (fault) sheet.problems.error({ file: sheet.path, line }, fault);
    else yield cellLine;
  }
}

/**
 * Commas and semicolons also occur in numbers, lists and names. One that is not quoted moves every later value a
 * column along, which shows only as a row with too many cells.
 */
export function checkWidth(sheet: Sheet, { line, cells }: CellLine, width: number): void {
  if (sheet.separator === '\t' || cells.length <= width) return;
  const name = SEPARATOR_NAMES[sheet.separator];
  const message = `column ${width + 1}, ${quote(cells[width])}, lies beyond the table's ${width} columns; put quotes round the cell that holds a ${name}, or remove the extra ${name}`;
  sheet.problems.error({ file: sheet.path, line }, message);
}

function linesOf({ lines, separator }: Sheet): Generator<CellLine> {
  return splitCells(lines, separator, SEPARATOR_HINT.test(lines[0]) ? 1 : 0);
}
