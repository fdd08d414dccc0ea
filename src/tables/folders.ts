import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Row } from './formats/row.ts';
import { decodeText, type TextFile } from './formats/text.ts';
import { MOST_FILE_BYTES } from './limits.ts';
import type { Problems } from './problems.ts';

const TABLES = [
  'characterdatatable',
  'charactertemplatepublic',
  'growupfactor',
  'levelupexp',
  'itemdatatable',
  'spawndatatable',
  'spawninstancetable',
  'npc',
  'npctradelist',
  'groupdroprate',
  'droprankrate',
  'itemdroptable',
] as const;

export type TableName = (typeof TABLES)[number];

/** Content folders in order, each a layer over those before it. */
export class Folders {
  readonly problems: Problems;
  /** Whether every folder could be listed. If not, a table's absence proves nothing. */
  readonly complete: boolean;
  readonly #paths = new Map<TableName, string[]>(TABLES.map((table) => [table, []]));

  constructor(folders: readonly string[], problems: Problems) {
    this.problems = problems;
    this.complete = folders.map((folder) => this.#scan(folder)).every(Boolean);
  }

  /** The table's file in each folder that has one. */
  pathsOf(table: TableName): readonly string[] {
    return this.#paths.get(table) ?? [];
  }

  /** Reads the table from each folder into a map of its own, then lays the maps over each other by key. */
  merge<Key, Value>(table: TableName, read: (file: TextFile, layer: Layer<Key, Value>) => void): Map<Key, Value> {
    const merged = new Map<Key, Value>();
    const paths = this.pathsOf(table);
    // Keeping rows costs memory, and only serves to compare them with a later folder's.
    const rows = paths.length > 1 ? new Map<Key, Row<string>>() : undefined;
    for (const path of paths) {
      const file = this.#open(path);
      if (file) read(file, new Layer(merged, rows, this.problems));
    }
    return merged;
  }

  #scan(folder: string): boolean {
    const place = { file: folder, line: 0 };
    let names: string[];
    try {
      names = readdirSync(folder).sort();
    } catch (error) {
      this.problems.error(place, `cannot open this folder (${reasonOf(error)}); name a folder that holds tables`);
      return false;
    }
    const found = TABLES.filter((table) => this.#find(folder, names, table));
    if (found.length === 0 && !names.includes('behaviours')) {
      this.problems.warn(place, 'this folder holds no table; they go directly in it, under names such as npc.ini');
    }
    return true;
  }

  /** T-GEN-1: by stem, in any case, and the `.txt` of twins. */
  #find(folder: string, names: readonly string[], table: TableName): boolean {
    const named = (extension: string): string[] => names.filter((name) => name.toLowerCase() === table + extension);
    const [name, rival] = named('.txt').length > 0 ? named('.txt') : named('.ini');
    if (name === undefined) {
      const unread = names.find((other) => other.toLowerCase().startsWith(`${table}.`));
      if (unread) {
        const message = `this file is not read; save it as plain text named ${table}.txt or ${table}.ini`;
        this.problems.warn({ file: join(folder, unread), line: 0 }, message);
      }
      return false;
    }
    if (rival) this.problems.error({ file: join(folder, rival), line: 0 }, `${name} is the same table; keep only one`);
    this.#paths.get(table)?.push(join(folder, name));
    return true;
  }

  #open(path: string): TextFile | undefined {
    const refuse = (message: string): undefined => {
      this.problems.error({ file: path, line: 0 }, message);
    };
    let bytes: Buffer;
    try {
      const stats = statSync(path);
      // Reading a pipe or a device might never end.
      if (!stats.isFile()) return refuse('this is not a regular file; replace it with a text file');
      if (stats.size > MOST_FILE_BYTES) {
        return refuse(`${stats.size} bytes is over the limit of ${MOST_FILE_BYTES}; split it over several folders`);
      }
      bytes = readFileSync(path);
    } catch (error) {
      return refuse(`cannot read this file (${reasonOf(error)}); check that it exists and is readable`);
    }
    return decodeText(path, bytes, this.problems);
  }
}

/** One file's share of a table. A key may replace an earlier folder's, but not one of this file. */
export class Layer<Key, Value> {
  readonly #merged: Map<Key, Value>;
  readonly #lineByKey = new Map<Key, number>();
  readonly #rows: Map<Key, Row<string>> | undefined;
  readonly #problems: Problems;

  constructor(merged: Map<Key, Value>, rows: Map<Key, Row<string>> | undefined, problems: Problems) {
    this.#merged = merged;
    this.#rows = rows;
    this.#problems = problems;
  }

  /** Stores what `read` gives under the row's key. Call it before reading any other column of the row. */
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

function reasonOf(error: unknown): string {
  const code = (error as NodeJS.ErrnoException).code ?? String(error);
  const reasons: Record<string, string> = {
    ENOENT: 'it does not exist',
    ENOTDIR: 'it is a file',
    EACCES: 'permission denied',
  };
  return reasons[code] ?? code;
}
