// The difference between two loads of the tables, row by row. It can be applied in either direction.
import type { Content } from './content.ts';

export type RowKey = string | number;
/** The map is not among them, as terrain changes only with a restart. */
export type Part = Exclude<keyof Content, 'map'>;
type Sides<Value> = readonly [before: Value, after: Value];

export interface PartPatch {
  readonly part: Part;
  /** A side is undefined where the row does not exist. */
  readonly rows: readonly (readonly [key: RowKey, ...Sides<unknown>])[];
  /** Present if rows have come, gone or moved. Their order decides what a roll of loot gives. */
  readonly keys?: Sides<readonly RowKey[]>;
}

export const partsOf = (content: Content): Part[] => Object.keys(content).filter((part) => part !== 'map') as Part[];

interface ListedRow {
  readonly id?: number;
  readonly section?: number;
  readonly name?: string;
  readonly position?: { readonly x: number; readonly z: number };
}

/** A long list takes tens of milliseconds to key, and most reloads leave it as it is. */
const keyedLists = new WeakMap<object, ReadonlyMap<RowKey, unknown>>();

/** A row of a list is known by its id, or else by its name and place, and by how many before it have those too. */
export function keyRows<Row>(table: ReadonlyMap<RowKey, Row> | readonly Row[]): ReadonlyMap<RowKey, Row> {
  const keyed = Array.isArray(table) ? keyedLists.get(table) : table;
  if (keyed) return keyed as ReadonlyMap<RowKey, Row>;
  const [rows, timesSeen] = [new Map<RowKey, Row>(), new Map<string, number>()];
  for (const row of table as Row[]) {
    const { id, section, name, position } = row as ListedRow;
    const key = `${id ?? section ?? `${name} ${position?.x} ${position?.z}`}`;
    const repeat = timesSeen.get(key) ?? 0;
    timesSeen.set(key, repeat + 1);
    // `join` makes one string, where a template would leave two for the collector.
    rows.set([key, repeat].join(' '), row);
  }
  keyedLists.set(table, rows);
  return rows;
}

/** Rows that it does not name stay the same objects, so that what is cached for them stays valid. */
export function applyPatch(content: Content, patch: readonly PartPatch[], side: 'before' | 'after'): Content {
  const index = side === 'before' ? 0 : 1;
  const patched = patch.map(({ part, rows, keys }) => {
    const byKey = new Map(keyRows<unknown>(content[part]));
    for (const [key, ...sides] of rows) byKey.set(key, sides[index]);
    const kept = keys ? new Map(keys[index].map((key) => [key, byKey.get(key)])) : byKey;
    // A recording may be played on other tables, which lack some of its rows.
    for (const [key, row] of kept) if (row === undefined) kept.delete(key);
    return [part, Array.isArray(content[part]) ? [...kept.values()] : kept];
  });
  return patch.length === 0 ? content : { ...content, ...Object.fromEntries(patched) };
}
