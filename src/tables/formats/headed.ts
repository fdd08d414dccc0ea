// Tables whose columns are named by a header line.
import { quote } from '../problems.ts';
import { type CellLine, isFilled, SEPARATOR_NAMES } from './cells.ts';
import { foldName, isMisspelling, Row } from './row.ts';
import { checkWidth, openSheet, readCells, type Sheet, TOP_LINES, topOf } from './sheet.ts';
import type { TextFile } from './text.ts';

export interface Columns<Column extends string> {
  readonly required: readonly Column[];
  readonly optional: readonly Column[];
  /** For a table whose headers repeat or are unusable. Its rows then hold every column, the unlisted under folded names. */
  readonly rename?: (header: readonly string[]) => readonly string[];
}

export type ColumnOf<Spec> = Spec extends Columns<infer Column> ? Column : never;

/** A number or a position, but not a date. */
const FIGURES = /^[+-]?\d[\d.]*([,;] *[+-]?[\d.]+)*$/;

/** Yields the rows under the header. Reports an error and yields nothing if there is no usable header. */
export function* readRows<Column extends string>(file: TextFile, columns: Columns<Column>): Generator<Row<Column>> {
  const sheet = openSheet(file, (top) => Math.max(...top.map((line) => headerScore(line, columns))));
  const top = topOf(sheet);
  if (top.length === 0) return;
  const scores = top.map((line) => headerScore(line, columns));
  const header = top[scores.indexOf(Math.max(...scores))];
  const positions = findColumns(sheet, header, columns);
  if (!positions) return;

  const keyPositions = columns.required.map((column) => positions.get(column) ?? 0);
  for (const title of top.slice(0, top.indexOf(header))) checkTitle(sheet, title, header, keyPositions);
  for (const line of readCells(sheet, header.line)) {
    if (line.line === header.line) continue;
    checkShape(sheet, line, header);
    yield new Row(sheet, line.line, line.cells, positions);
  }
}

/** Scores a line by the column names in it, required ones first, so that the header outscores any title. */
function headerScore({ cells }: CellLine, { required, optional, rename }: Columns<string>): number {
  const names = new Set((rename?.(cells) ?? cells).map(foldName));
  const countNamed = (columns: readonly string[]): number => columns.filter((name) => names.has(foldName(name))).length;
  return countNamed(required) * (optional.length + 1) + countNamed(optional);
}

/** Reports a data row above the header, which would be skipped as a title. Sorting a sheet can cause this. */
function checkTitle(sheet: Sheet, { line, cells }: CellLine, header: CellLine, keyPositions: number[]): void {
  const keys = keyPositions.map((position) => (cells[position] ?? '').trim());
  // In a data row, all but at most one of the required columns are numeric.
  if (keys.filter((key) => FIGURES.test(key)).length < Math.max(1, keys.length - 1)) return;
  const message = `this looks like a row, but is above the header on line ${header.line}; move it down, or remove it`;
  sheet.problems.error({ file: sheet.path, line }, message);
}

function checkShape(sheet: Sheet, cellLine: CellLine, header: CellLine): void {
  const { line, cells } = cellLine;
  const reject = (at: number, cause: string): void =>
    sheet.problems.error({ file: sheet.path, line }, `column ${at + 1}, ${quote(cells[at])}, ${cause}`);
  const width = header.cells.findLastIndex(isFilled) + 1;
  const surplus = cells.findLastIndex(isFilled);
  if (sheet.separator !== '\t' && cells.length > header.cells.length) {
    checkWidth(sheet, cellLine, header.cells.length);
  } else if (surplus >= width) {
    const extra = SEPARATOR_NAMES[sheet.separator];
    reject(
      surplus,
      `lies beyond the last of the header's ${width} columns; remove the extra ${extra} or name the column`,
    );
  } else if (sheet.separator === '\t' && cells.length !== header.cells.length) {
    // A spreadsheet would have written every cell, so these may be two cells with a stray quote each.
    const joined = cells.findIndex((cell) => cell.includes('\t'));
    if (joined >= 0) reject(joined, 'is quoted and holds a tab; remove the tab or the quotes');
  }
}

function findColumns<Column extends string>(
  sheet: Sheet,
  header: CellLine,
  { required, optional, rename }: Columns<Column>,
): Map<Column, number> | undefined {
  const { problems } = sheet;
  const place = { file: sheet.path, line: header.line };
  const names = (rename?.(header.cells) ?? header.cells).map(foldName);
  const positions = new Map<Column, number>();
  for (const column of [...required, ...optional]) {
    const position = names.indexOf(foldName(column));
    if (position < 0) continue;
    positions.set(column, position);
    if (names.includes(names[position], position + 1)) {
      problems.error(place, `the header has the column ${column} twice; remove or rename one`);
    }
  }

  const missing = required.filter((column) => !positions.has(column));
  if (missing.length > 0) {
    const found = quote(header.cells.join(sheet.separator).trim());
    const advice =
      positions.size === 0
        ? `one of the first ${TOP_LINES} lines must name the columns, with tabs, commas or semicolons between them`
        : 'add what is missing';
    problems.error(place, `no column ${missing.join(', ')} in the header ${found}; ${advice}`);
    return undefined;
  }

  const used = new Set(positions.values());
  for (const column of optional.filter((name) => !positions.has(name))) {
    const wanted = foldName(column);
    const resembles = (name: string): boolean => isMisspelling(name, wanted) || name.split(/[,;(]/).includes(wanted);
    const typo = names.findIndex((name, at) => !used.has(at) && resembles(name));
    if (typo >= 0) problems.warn(place, `the column ${quote(header.cells[typo])} is not read; is it ${column}?`);
  }
  if (rename) for (const [at, name] of names.entries()) if (!used.has(at)) positions.set(name as Column, at);
  return positions;
}
