// A record's saved form: one JSON object, which keeps the fields that today's script does not know.
import { NOBODY } from '../api/entities.ts';
import { type FieldKind, kindOf } from '../api/schema.ts';
import { describeValue, type Records } from './records.ts';

const MAX_ENTRIES = 1_000;
const MAX_STRING_LENGTH = 1_000;
const MAX_DEPTH = 8;

function refuse(path: string, why: string): never {
  throw new RangeError(`${path.slice(0, 200)} cannot be saved: ${why}`);
}

/** Unlike `JSON.stringify`, it refuses whatever would not come back as it was. */
function toJson(value: unknown, path: string, depth: number): string {
  if (typeof value === 'boolean' || value === null) return `${value}`;
  // JSON has no word for an infinity, but reads this as one.
  if (typeof value === 'number' && !Number.isNaN(value)) return `${value}`.replace('Infinity', '1e999');
  if (typeof value === 'string')
    return value.length <= MAX_STRING_LENGTH
      ? JSON.stringify(value)
      : refuse(path, `it has ${value.length} characters, and the limit is ${MAX_STRING_LENGTH}`);

  const kind = kindOf(value);
  if (!kind || kind === 'number' || (depth > 1 && (kind === 'Map' || kind === 'Set')))
    refuse(path, `it is ${describeValue(value, 80)}; use numbers, booleans, strings, lists and plain objects`);
  if (depth > MAX_DEPTH) refuse(path, `it lies more than ${MAX_DEPTH} deep, or holds itself`);
  const entries = kind === 'plain object' ? Object.entries(value as object) : [...(value as Iterable<unknown>)];
  if (entries.length > MAX_ENTRIES) refuse(path, `it has ${entries.length} entries, and the limit is ${MAX_ENTRIES}`);
  if (kind !== 'plain object')
    return `[${entries.map((item, at) => toJson(item, `${path}[${at}]`, depth + 1)).join()}]`;
  const members = (entries as [string, unknown][])
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${toJson(key, `a key of ${path}`, 0)}:${toJson(item, `${path}.${key}`, depth + 1)}`);
  return `{${members.join()}}`;
}

/** `name` is for errors. */
export function encode(name: string, fields: Readonly<Record<string, unknown>>, maxBytes: number): string {
  const json = toJson(fields, name, 0);
  const bytes = Buffer.byteLength(json);
  if (bytes <= maxBytes) return json;
  const sizeOf = (field: string): number => toJson(fields[field], field, 1).length;
  const [largest] = Object.keys(fields).sort((a, b) => sizeOf(b) - sizeOf(a));
  return refuse(`${name}.${largest}`, `${name} would take ${bytes} bytes, and the limit is ${maxBytes}`);
}

export const decode = (json: string | undefined): Record<string, unknown> =>
  Object.assign(Object.create(null), JSON.parse(json ?? '{}'));

/** Undefined if it was saved as another kind. */
function revive(stored: unknown, kind: FieldKind | undefined): unknown {
  if (kind === 'Set') return Array.isArray(stored) ? new Set(stored) : undefined;
  if (kind !== 'Map') return kindOf(stored) === kind ? stored : undefined;
  return Array.isArray(stored) && stored.every(Array.isArray) ? new Map(stored as [unknown, unknown][]) : undefined;
}

/** A handle would name another entity after a restart. */
const savedFieldsOf = ({ firstValues }: Records): string[] =>
  Object.keys(firstValues).filter((name) => !Object.is(firstValues[name], NOBODY));

/** What was stored, with the entity's values over it. A value of another kind stays until its field is written. */
export function mergeSaved(records: Records, entity: number, json: string | undefined): Record<string, unknown> {
  const [stored, values] = [decode(json), records.valuesOf(entity)];
  for (const name of savedFieldsOf(records)) {
    const isOfAnotherKind = name in stored && revive(stored[name], kindOf(values[name])) === undefined;
    // Reading a collection counts as writing it.
    const isOnlyRead = (): boolean =>
      typeof values[name] === 'object' && toJson(values[name], name, 1) === toJson(records.firstValues[name], name, 1);
    if (!isOfAnotherKind || (records.isWritten(entity, name) && !isOnlyRead())) stored[name] = values[name];
  }
  return stored;
}

/** A field that was not stored gets its first value. */
export function loadSaved(records: Records, entity: number, json: string | undefined): void {
  const [stored, values] = [decode(json), { ...records.valuesOf(entity) }];
  for (const name of savedFieldsOf(records)) {
    const value = revive(stored[name], kindOf(records.firstValues[name]));
    if (value === undefined) delete values[name];
    else values[name] = value as object;
  }
  records.reset(entity);
  records.load(entity, values);
}
