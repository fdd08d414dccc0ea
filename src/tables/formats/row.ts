import { basename } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { REPLACEMENT_CHARACTER } from '../../base/decode-file.ts';
import type { Point } from '../content.ts';
import { COORDINATE, type Range } from '../limits.ts';
import { type Place, quote } from '../problems.ts';
import type { Separator } from './cells.ts';
import { localNumber, plainNumber, twoReadingsOf } from './numbers.ts';
import type { TextFile } from './text.ts';

/** An INI file has no separator. */
type Source = TextFile & { readonly separator?: Separator };

/** White space that spreadsheets and web pages leave in names, and that the game client cannot show. */
const ODD_SPACE = /[\t\n\u00a0]+/g;

/** Nothing, or 0 in a spreadsheet's number format. */
const ZERO = /^\s*(0+([.,]0+)?)?\s*$/;

/** Column and key names match whatever their case, spaces, underscores and hyphens. */
export function foldName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

/** Unknown names are ignored, so a misspelt one would silently read as empty. Takes names from `foldName`. */
export function isMisspelling(found: string, wanted: string): boolean {
  return found !== wanted && distance(found, wanted) <= wanted.length / 5;
}

/**
 * Named values from a table line or an INI section: the only place where text becomes numbers.
 * A bad value is reported and replaced by one in range, so that reading can go on to the next problem.
 */
export class Row<Column extends string> {
  readonly place: Place;
  readonly #file: Source;
  readonly #cells: readonly string[];
  readonly #columns: ReadonlyMap<Column, number>;
  readonly #cellLines: readonly number[] | undefined;
  #faults = 0;

  /** `cellLines` is for values that each stand on a line of their own. */
  constructor(
    file: Source,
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
    return this.#faults > 0;
  }

  /** How to fix text in this row's file that could not be decoded. */
  get encodingAdvice(): string {
    return `save the file as UTF-8, or change tables.encoding from ${this.#file.encoding} to the file's encoding`;
  }

  /** The columns that an earlier row fills and this one does not have. */
  missingFrom(earlier: Row<string>): string[] {
    const columns: ReadonlyMap<string, number> = this.#columns;
    return [...earlier.#columns.keys()].filter((column) => !columns.has(column) && earlier.text(column) !== '');
  }

  /** The columns that hold anything but 0. */
  filledColumns(): Column[] {
    const filled: Column[] = [];
    for (const [column, index] of this.#columns) {
      const cell = this.#cells[index];
      if (cell && cell !== '0' && !ZERO.test(cell)) filled.push(column);
    }
    return filled;
  }

  has(column: Column): boolean {
    return this.#columns.has(column);
  }

  text(column: Column): string {
    const index = this.#columns.get(column);
    return index === undefined ? '' : (this.#cells[index] ?? '').trim();
  }

  /** A name on one line, in Unicode form NFC. Warns if it has characters that could not be decoded. */
  name(column: Column): string {
    const text = this.text(column);
    if (text.includes(REPLACEMENT_CHARACTER)) {
      const kind = `names in ${basename(this.place.file)} with unreadable characters; ${this.encodingAdvice}`;
      this.#file.problems.tally(this.#placeOf(column), kind, `${column} ${quote(text)}`);
    }
    return text.replace(ODD_SPACE, ' ').normalize();
  }

  /** 0 when empty, unless `whenEmpty` says otherwise. */
  number(column: Column, range: Range, whenEmpty = 0): number {
    const text = this.text(column);
    return text === '' ? whenEmpty : this.#parse(column, text, range);
  }

  requiredNumber(column: Column, range: Range): number {
    return this.#parse(column, this.text(column), range);
  }

  /** Reads a minimum and a maximum from two columns. */
  span(minColumn: Column, maxColumn: Column, range: Range): [min: number, max: number] {
    const min = this.number(minColumn, range);
    const faultsBefore = this.#faults;
    const max = this.number(maxColumn, range);
    if (min <= max) return [min, max];
    const maxIsValid = this.#faults === faultsBefore;
    if (maxIsValid) this.reject(minColumn, `it is above ${maxColumn} (${max}); lower it or raise ${maxColumn}`);
    return [min, min];
  }

  /** The number before any semicolon, or 0. The rest is not read. */
  leadingNumber(column: Column, range: Range): number {
    const text = this.text(column).split(';')[0].trim();
    return text === '' ? 0 : this.#parse(column, text, range);
  }

  /** Numbers with `mark` between them. */
  list(column: Column, range: Range, mark: ';' | ':' = ';'): number[] {
    const parts = this.text(column).split(mark);
    if (parts.at(-1) === '') parts.pop();
    // A comma here is more likely a mistyped mark than a decimal one.
    const where = ` in each place, with ${mark} between them`;
    return parts.map((part) => this.#inRange(column, plainNumber(part.trim()), range, where));
  }

  /** One number for each name in `shape`, such as `pitch,yaw`. Semicolons between them allow decimal commas. */
  tuple(column: Column, shape: string, range: Range): number[] {
    const text = this.text(column);
    const hasSemicolons = text.includes(';');
    const parts = text.split(hasSemicolons ? ';' : ',').map((part) => part.trim());
    const names = shape.split(',');
    if (parts.length === names.length) {
      return parts.map((part, index) => {
        const where = ` for ${names[index]}`;
        return hasSemicolons
          ? this.#parse(column, part, range, where)
          : this.#inRange(column, plainNumber(part), range, where);
      });
    }
    this.reject(column, `write it as ${shape} with decimal points, or as ${names.join(';')} with decimal commas`);
    return names.map(() => 0);
  }

  point(column: Column): Point {
    const [x, y, z] = this.tuple(column, 'x,y,z', COORDINATE);
    return { x, y, z };
  }

  reject(column: Column, advice: string): void {
    this.#faults++;
    const text = this.text(column);
    this.#file.problems.error(this.#placeOf(column), `${column} is ${text === '' ? 'empty' : quote(text)}: ${advice}`);
  }

  #placeOf(column: Column): Place {
    return { ...this.place, line: this.#cellLines?.[this.#columns.get(column) ?? -1] ?? this.place.line };
  }

  #parse(column: Column, typed: string, range: Range, where = ''): number {
    // Spreadsheets in Nordic locales write a true minus sign.
    const text = typed.replace('\u2212', '-');
    const readings = twoReadingsOf(text);
    if (!readings) return this.#inRange(column, localNumber(text), range, where);

    const { separator, problems } = this.#file;
    const couldBeSmall = isInRange(readings.small, range);
    // Semicolons come from countries that write a thousand as 1.000. The game's own files have decimal points.
    if (text.includes(',') || separator === ';' || !couldBeSmall) {
      const advice = couldBeSmall
        ? `its mark could set off thousands or decimals; ${readings.advice}`
        : `${describe(range)}${where}, with no mark between thousands`;
      this.reject(column, advice);
      return Math.max(range.min, 0);
    }
    if (separator !== ',' || !range.fractions) {
      const message = `${column} is ${quote(text)}, read as ${readings.small} though its point could set off thousands; ${readings.advice}`;
      problems.warn(this.#placeOf(column), message);
    }
    return readings.small;
  }

  #inRange(column: Column, value: number, range: Range, where: string): number {
    // Adding 0 turns -0 into 0.
    if (isInRange(value, range)) return value + 0;
    this.reject(column, describe(range) + where);
    return Math.max(range.min, 0);
  }
}

function describe({ min, max, fractions }: Range): string {
  return `write ${fractions ? 'a number' : 'a whole number'} from ${min} to ${max}`;
}

function isInRange(value: number, { min, max, fractions }: Range): boolean {
  return value >= min && value <= max && (fractions === true || Number.isInteger(value));
}
