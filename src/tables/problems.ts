/** Where something was read. `line` counts from 1, and is 0 for the whole file. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Problem extends Place {
  readonly message: string;
}

// A limit per file, so that one broken file does not hide the errors in the others.
const MAX_PER_FILE = 500;
const MAX_IN_ALL = 2_000;
const MAX_QUOTE_LENGTH = 60;

/** Formats a value for a message: shortened, and with control characters escaped. */
export function quote(value: string): string {
  return JSON.stringify(value.length > MAX_QUOTE_LENGTH ? `${value.slice(0, MAX_QUOTE_LENGTH)}...` : value);
}

class BoundedList {
  readonly #kept: Problem[] = [];
  readonly #countByFile = new Map<string, number>();
  #firstDroppedFile = '';
  #dropped = 0;

  add({ file, line }: Place, message: string): void {
    const count = this.#countByFile.get(file) ?? 0;
    if (count < MAX_PER_FILE && this.#kept.length < MAX_IN_ALL) {
      this.#countByFile.set(file, count + 1);
      this.#kept.push({ file, line, message });
    } else if (this.#dropped++ === 0) {
      this.#firstDroppedFile = file;
    }
  }

  toArray(): Problem[] {
    if (this.#dropped === 0) return [...this.#kept];
    return [...this.#kept, { file: this.#firstDroppedFile, line: 0, message: `and ${this.#dropped} more` }];
  }
}

/** Collects everything wrong with a load, so that one run reports it all. */
export class Problems {
  readonly #errors = new BoundedList();
  readonly #warnings = new BoundedList();
  readonly #filesWithErrors = new Set<string>();
  readonly #tallies = new Map<string, { first: Place; example: string; count: number }>();

  error(place: Place, message: string): void {
    this.#errors.add(place, message);
    this.#filesWithErrors.add(place.file);
  }

  hasErrorIn(file: string): boolean {
    return this.#filesWithErrors.has(file);
  }

  warn(place: Place, message: string): void {
    this.#warnings.add(place, message);
  }

  /** Counts a repeated warning. Each kind is reported once, with its count and first place (T-GEN-9). */
  tally(place: Place, kind: string, example: string): void {
    const tally = this.#tallies.get(kind);
    if (tally) tally.count++;
    else this.#tallies.set(kind, { first: place, example, count: 1 });
  }

  errors(): Problem[] {
    return this.#errors.toArray();
  }

  warnings(): Problem[] {
    const counted = [...this.#tallies].map(([kind, { first, example, count }]) => ({
      ...first,
      message: `${kind}: ${count} (first: ${example})`,
    }));
    return [...counted, ...this.#warnings.toArray()];
  }
}
