import { quote } from '../problems.ts';
import { foldName, isMisspelling, Row } from './row.ts';
import { type TextFile, unquote } from './text.ts';

export interface CellLine {
  readonly line: number;
  /** Not yet trimmed: most cells of a wide table are never looked at. */
  readonly cells: readonly string[];
}

export interface Columns<Column extends string> {
  readonly required: readonly Column[];
  readonly optional: readonly Column[];
}

export type ColumnOf<Spec> = Spec extends Columns<infer Column> ? Column : never;

export function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

/** The only place where lines become cells. Skips blank lines (T-GEN-4). */
export function* readCells(file: TextFile): Generator<CellLine> {
  for (const [index, text] of file.lines.entries()) {
    const line = index + 1;
    const cells = text.includes('"') ? splitQuoted(file, line, text) : text.split('\t');
    if (cells.some(isFilled)) yield { line, cells };
  }
}

/** The rows under a header line. Gives none, after an error, when the header is unusable. */
export function* readRows<Column extends string>(file: TextFile, columns: Columns<Column>): Generator<Row<Column>> {
  const lines = readCells(file);
  const first = lines.next();
  if (first.done) return;
  const header: CellLine = first.value;
  const positions = findColumns(file, header, columns);
  if (!positions) return;

  const width = header.cells.findLastIndex(isFilled) + 1;
  for (const { line, cells } of lines) {
    const surplus = cells.slice(width).find(isFilled);
    if (surplus !== undefined) {
      const message = `${quote(surplus)} lies beyond the last of the header's ${width} columns; remove the extra tab or name the column`;
      file.problems.error({ file: file.path, line }, message);
    }
    yield new Row(file, line, cells, positions);
  }
}

function splitQuoted(file: TextFile, line: number, text: string): string[] {
  const cells = text.split('\t').map((cell) => cell.trim());
  const isUnbalanced = (cell: string): boolean => cell.split('"').length % 2 === 0;
  const opening = cells.findIndex((cell) => cell.startsWith('"') && isUnbalanced(cell));
  // Taking such a tab as a separator would shift every later value by a column.
  if (opening >= 0 && cells.slice(opening + 1).some((cell) => cell.endsWith('"') && isUnbalanced(cell))) {
    const message = `the quoted cell ${quote(cells[opening])} holds a tab; remove the tab or the quotes`;
    file.problems.error({ file: file.path, line }, message);
  }
  return cells.map(unquote);
}

function findColumns<Column extends string>(
  file: TextFile,
  header: CellLine,
  { required, optional }: Columns<Column>,
): Map<Column, number> | undefined {
  const place = { file: file.path, line: header.line };
  const names = header.cells.map(foldName);
  const positions = new Map<Column, number>();
  for (const column of [...required, ...optional]) {
    const position = names.indexOf(foldName(column));
    if (position < 0) continue;
    positions.set(column, position);
    if (names.includes(names[position], position + 1)) {
      file.problems.error(place, `the header has the column ${column} twice; remove or rename one`);
    }
  }

  const missing = required.filter((column) => !positions.has(column));
  if (missing.length > 0) {
    const found = quote(header.cells.join('\t').trim());
    const cure =
      header.cells.filter(isFilled).length === 1
        ? 'the first line must name the columns, with tabs between them rather than commas, semicolons or spaces'
        : 'the first line must name the columns, so add what is missing';
    file.problems.error(place, `no column ${missing.join(', ')} in the header ${found}; ${cure}`);
    return undefined;
  }

  const used = new Set(positions.values());
  for (const column of optional.filter((name) => !positions.has(name))) {
    const wanted = foldName(column);
    const typo = names.findIndex((name, at) => !used.has(at) && isMisspelling(name, wanted));
    if (typo >= 0) file.problems.warn(place, `the column ${quote(header.cells[typo])} is not read; is it ${column}?`);
  }
  return positions;
}
