import { join } from 'node:path';
import { type Columns, readRows } from './formats/headed.ts';
import type { Row } from './formats/row.ts';
import { decodeTable, type TextFile } from './formats/text.ts';
import type { Range } from './limits.ts';
import type { Origins } from './origins.ts';
import type { Place, Problems } from './problems.ts';
import type { TableSettings } from './settings.ts';
import { findTables, readBytes, TABLE_ENDINGS, type TableName } from './table-files.ts';

/** The content folders in order. Each adds to and overrides the folders before it. */
export class Folders implements Origins {
  readonly problems: Problems;
  readonly #baseFolder: string;
  readonly #encoding: string;
  readonly #maxBytes: number;
  /** Each folder's table files, or undefined for a folder that could not be listed. */
  readonly #listings: (Map<TableName, string> | undefined)[];
  readonly #unread = new Set<TableName>();
  readonly #places = new Map<object, Place>();

  constructor(folders: readonly string[], settings: TableSettings, problems: Problems) {
    this.problems = problems;
    this.#baseFolder = folders[0] ?? '';
    this.#encoding = settings['tables.encoding'];
    this.#maxBytes = settings['limits.table_mb'] * 2 ** 20;
    this.#listings = folders.map((folder) => findTables(folder, this.#maxBytes, problems));
  }

  /** The table's file in each folder that has one. */
  pathsOf(table: TableName): readonly string[] {
    return this.#listings.flatMap((listing) => listing?.get(table) ?? []);
  }

  /** Records where a value was read, and returns the value. */
  placed<Value extends object>(value: Value, place: Place): Value {
    this.#places.set(value, place);
    return value;
  }

  placeOf(value: object): Place {
    return this.#places.get(value) ?? { file: this.#baseFolder, line: 0 };
  }

  placeOfTable(table: TableName): Place {
    return { file: this.pathsOf(table).at(-1) ?? join(this.#baseFolder, table + TABLE_ENDINGS[table]), line: 0 };
  }

  isUnread(table: TableName): boolean {
    return this.#unread.has(table) || this.#listings.includes(undefined);
  }

  /** Reads the table from each folder in order. A later folder's entry replaces an earlier one with the same key. */
  merge<Key, Value>(table: TableName, read: (file: TextFile, layer: Layer<Key, Value>) => void): Map<Key, Value> {
    const merged = new Map<Key, Value>();
    const paths = this.pathsOf(table);
    // Keeping rows costs memory, and only serves to compare them with a later folder's.
    const rows = paths.length > 1 ? new Map<Key, Row<string>>() : undefined;
    for (const path of paths) {
      const layer = new Layer(merged, rows, this.problems);
      const file = this.#open(path);
      if (file) read(file, layer);
      if (layer.isEmpty && this.problems.hasErrorIn(path)) this.#unread.add(table);
    }
    return merged;
  }

  /** Merges a table that has a header line, and whose rows are identified by the number in `idColumn`. */
  mergeById<Column extends string, Value>(
    table: TableName,
    columns: Columns<Column>,
    [idColumn, range]: [NoInfer<Column>, Range],
    read: (row: Row<Column>, id: number) => Value,
  ): Map<number, Value> {
    return this.merge<number, Value>(table, (file, layer) => {
      for (const row of readRows(file, columns)) {
        const id = row.requiredNumber(idColumn, range);
        layer.put(row, idColumn, id, () => read(row, id));
      }
    });
  }

  #open(path: string): TextFile | undefined {
    const bytes = readBytes(path, this.#maxBytes);
    if (typeof bytes !== 'string') return decodeTable(path, bytes, this.#encoding, this.problems);
    this.problems.error({ file: path, line: 0 }, bytes);
    return undefined;
  }
}

/** The entries that one file adds to a table. A key may replace an earlier folder's, but may not repeat in the file. */
class Layer<Key, Value> {
  readonly #merged: Map<Key, Value>;
  readonly #lineByKey = new Map<Key, number>();
  readonly #rows: Map<Key, Row<string>> | undefined;
  readonly #problems: Problems;

  constructor(merged: Map<Key, Value>, rows: Map<Key, Row<string>> | undefined, problems: Problems) {
    this.#merged = merged;
    this.#rows = rows;
    this.#problems = problems;
  }

  get isEmpty(): boolean {
    return this.#lineByKey.size === 0;
  }

  /** Stores what `read` returns under the row's key. Call it before reading any other column of the row. */
  put<Column extends string>(row: Row<Column>, keyColumn: NoInfer<Column>, key: Key, read: () => Value): void {
    const keyIsValid = !row.failed;
    const value = read();
    if (!keyIsValid) return;
    const earlierLine = this.#lineByKey.get(key);
    if (earlierLine !== undefined) {
      row.reject(keyColumn, `line ${earlierLine} already has it; change or remove one of them`);
      return;
    }
    this.#lineByKey.set(key, row.place.line);
    this.#merged.set(key, value);

    const replaced = this.#rows?.get(key);
    const lost = replaced ? row.missingFrom(replaced) : [];
    if (lost.length > 0) {
      const kind = "rows that replace an earlier folder's but lack some of its columns, which become empty";
      this.#problems.tally(row.place, kind, `${keyColumn} ${row.text(keyColumn)} loses ${lost.join(', ')}`);
    }
    this.#rows?.set(key, row);
  }

  /** For tables whose key repeats: this file's rows for a key together replace an earlier folder's. */
  append<Item>(this: Layer<Key, Item[]>, key: Key, line: number, item: Item): void {
    if (!this.#lineByKey.has(key)) {
      this.#lineByKey.set(key, line);
      this.#merged.set(key, []);
    }
    this.#merged.get(key)?.push(item);
  }
}
