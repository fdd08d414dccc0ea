import { distance } from 'fastest-levenshtein';
import type { Point } from '../content.ts';
import { COORDINATE, type Range } from '../limits.ts';
import { type Place, quote } from '../problems.ts';
import type { TextFile } from './text.ts';

// Stricter than Number(), which also takes '0x10', 'Infinity' and ''.
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function isNumber(text: string): boolean {
  return DECIMAL.test(text);
}

/** Column and key names match whatever their case, spaces, underscores and hyphens. */
export function foldName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

/** Unknown names are ignored, so a misspelt one would read as empty without a word. Takes folded names. */
export function isMisspelling(found: string, wanted: string): boolean {
  return found !== wanted && distance(found, wanted) <= wanted.length / 5;
}

/**
 * Named values from a table line or an INI section: the only place where text becomes numbers.
 * A bad value is reported and replaced by one in range, so that reading can go on to the next problem.
 */
export class Row<Column extends string> {
  readonly place: Place;
  readonly #file: TextFile;
  readonly #cells: readonly string[];
  readonly #columns: ReadonlyMap<Column, number>;
  readonly #cellLines: readonly number[] | undefined;
  #failed = false;

  /** `cellLines` is for values that each stand on a line of their own. */
  constructor(
    file: TextFile,
    line: number,
    cells: readonly string[],
    columns: ReadonlyMap<Column, number>,
    cellLines?: readonly number[],
  ) {
    this.place = { file: file.path, line };
    this.#file = file;
    this.#cells = cells;
    this.#columns = columns;
    this.#cellLines = cellLines;
  }

  /** Whether any value read so far was bad. */
  get failed(): boolean {
    return this.#failed;
  }

  /** The columns that an earlier row fills and this one does not have. */
  missingFrom(earlier: Row<string>): string[] {
    const columns: ReadonlyMap<string, number> = this.#columns;
    return [...earlier.#columns.keys()].filter((column) => !columns.has(column) && earlier.text(column) !== '');
  }

  text(column: Column): string {
    const index = this.#columns.get(column);
    return index === undefined ? '' : (this.#cells[index] ?? '').trim();
  }

  /** 0 when empty, unless `whenEmpty` says otherwise. */
  number(column: Column, range: Range, whenEmpty = 0): number {
    const text = this.text(column);
    return text === '' ? whenEmpty : this.#parse(column, text, range);
  }

  requiredNumber(column: Column, range: Range): number {
    return this.#parse(column, this.text(column), range);
  }

  /** Two columns that give the ends of a range. */
  span(minColumn: Column, maxColumn: Column, range: Range): [min: number, max: number] {
    const min = this.number(minColumn, range);
    const max = this.number(maxColumn, range);
    if (min <= max) return [min, max];
    const maxIsValid = this.text(maxColumn) === '' || Number(this.text(maxColumn)) === max;
    if (maxIsValid) this.reject(minColumn, `it is above ${maxColumn} (${max}); lower it or raise ${maxColumn}`);
    return [min, min];
  }

  /** Numbers separated by semicolons. */
  list(column: Column, range: Range): number[] {
    const text = this.text(column);
    if (text === '') return [];
    const parts = text.replace(/;$/, '').split(';');
    return parts.map((part) => this.#parse(column, part.trim(), range, ' in each place, with ; between them'));
  }

  /** One number for each name in `shape`, such as `pitch,yaw`. */
  tuple(column: Column, shape: string, range: Range): number[] {
    const parts = this.text(column).split(',');
    const names = shape.split(',');
    if (parts.length === names.length) {
      return parts.map((part, index) => this.#parse(column, part.trim(), range, ` for ${names[index]}`));
    }
    this.reject(column, `write it as ${shape}, with a point for decimals`);
    return names.map(() => 0);
  }

  point(column: Column): Point {
    const [x, y, z] = this.tuple(column, 'x,y,z', COORDINATE);
    return { x, y, z };
  }

  reject(column: Column, cure: string): void {
    this.#failed = true;
    const text = this.text(column);
    const line = this.#cellLines?.[this.#columns.get(column) ?? -1] ?? this.place.line;
    this.#file.problems.error({ ...this.place, line }, `${column} is ${text === '' ? 'empty' : quote(text)}: ${cure}`);
  }

  #parse(column: Column, text: string, range: Range, where = ''): number {
    const value = isNumber(text) ? Number(text) : Number.NaN;
    // Adding 0 turns -0 into 0.
    if (value >= range.min && value <= range.max && (range.fractions || Number.isInteger(value))) return value + 0;
    const hint = /\d[,'\s]\d/.test(text) ? ' (no thousands separators, and a point for decimals)' : '';
    const kind = range.fractions ? 'a number' : 'a whole number';
    this.reject(column, `write ${kind} from ${range.min} to ${range.max}${where}${hint}`);
    return Math.max(range.min, 0);
  }
}
