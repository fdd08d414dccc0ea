// The files that the Tiled editor saves, with only the fields that matter here.
import { gunzipSync, inflateSync } from 'node:zlib';
import { z } from 'zod';
import { decodeFile } from '../../base/decode-file.ts';
import { MAX_NAME_LENGTH, MAX_XML_TAGS } from '../limits.ts';
import { quote } from '../problems.ts';
import { readBytes } from '../table-files.ts';
import { fromXml } from './tiled-xml.ts';

/** What is wrong with a map, and how to fix it. */
export class MapError extends Error {
  readonly line: number;

  constructor(message: string, line = 0) {
    super(message);
    this.line = line;
  }
}

/** Puts the place before the message of any `MapError`. */
export function within<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    throw new MapError(`${place}${error.line > 0 ? `, line ${error.line}` : ''}: ${error.message}`);
  }
}

const text = z.string().trim().default('');
const pixels = z.number().min(-1e9).max(1e9);
const count = z.number().int().min(0);
/** By name in lower case. */
const properties = z
  .array(z.object({ name: text, value: z.unknown() }))
  .default([])
  .transform((list) => new Map(list.map(({ name, value }) => [name.toLowerCase(), value])));
/** Tiled 1.9 saves the class of an object or a tile as `class`, and other versions as `type`. */
const classes = { class: text, type: text };
const cells = {
  width: count.default(0),
  height: count.default(0),
  data: z.custom<string | unknown[]>((data) => typeof data === 'string' || Array.isArray(data)).optional(),
};

export const objectSchema = z.object({
  ...classes,
  id: count.default(0),
  name: text,
  x: pixels.default(0),
  y: pixels.default(0),
  width: pixels.default(0),
  height: pixels.default(0),
  rotation: z.number().default(0),
  gid: count.optional(),
  point: z.boolean().optional(),
  ellipse: z.boolean().optional(),
  polygon: z.array(z.object({ x: pixels, y: pixels })).optional(),
  polyline: z.unknown().optional(),
  text: z.unknown().optional(),
  template: text,
  properties,
});

export const layerSchema = z.object({
  ...cells,
  type: z.enum(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name: text,
  class: text,
  offsetx: pixels.default(0),
  offsety: pixels.default(0),
  compression: text,
  chunks: z.array(z.object({ ...cells, x: z.number().int(), y: z.number().int() })).optional(),
  objects: z.array(z.looseObject({})).default([]),
  layers: z.array(z.unknown()).default([]),
});

export const tilesetSchema = z.object({
  objectalignment: text,
  tiles: z.array(z.object({ ...classes, id: count })).default([]),
});

export const templateSchema = z.object({ object: z.looseObject({}) });

export const mapSchema = z.object({
  orientation: z.literal('orthogonal', 'only orthogonal maps are read; change it in Map > Map Properties'),
  tilewidth: count.min(1),
  tileheight: count.min(1),
  properties,
  tilesets: z.array(z.looseObject({ firstgid: count.min(1), source: text })).default([]),
  layers: z.array(z.unknown()),
});

export type TiledObject = z.infer<typeof objectSchema>;
export type TiledLayer = z.infer<typeof layerSchema>;
export type Properties = TiledObject['properties'];

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.infer<Schema> {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const [{ path, message }] = error.issues;
  throw new MapError(path.length > 0 ? `${path.join('.')}: ${message}` : message);
}

/** Reads a map, a tileset or a template. */
export function readTiledFile(path: string, maxBytes: number): unknown {
  const bytes = readBytes(path, maxBytes);
  if (typeof bytes === 'string') throw new MapError(bytes);
  const source = decodeFile(bytes);
  return /^\s*</.test(source) ? readXml(source) : readJson(source);
}

function readXml(source: string): unknown {
  if (source.split('<', MAX_XML_TAGS + 1).length > MAX_XML_TAGS)
    throw new MapError(`it has over ${MAX_XML_TAGS} tags; set Tile Layer Format to CSV in Map > Map Properties`);
  try {
    return fromXml(source);
  } catch (error) {
    const { message, line } = error as Error & { line?: number };
    throw new MapError(`this is not valid XML (${quote(message.split(' (line')[0])}); save it again in Tiled`, line);
  }
}

function readJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    const reason = (error as Error).message.replace(/[\s\p{Cc}]+/gu, ' ');
    const position = /position (\d+)/.exec(reason)?.[1];
    const line = position ? source.slice(0, Number(position)).split('\n').length : 0;
    throw new MapError(`this is not valid JSON (${reason}); save it again in Tiled`, line);
  }
}

/** Returns the global tile ids of a layer or a chunk, row by row. Their number must have been checked. */
export function decodeCells(data: TiledLayer['data'], compression: string, length: number): ArrayLike<unknown> {
  const ids = typeof data === 'string' ? unpack(data, compression, length) : (data ?? []);
  if (ids.length === length) return ids;
  throw new MapError(`it has ${ids.length} cells, and not the ${length} of its size; save it again in Tiled`);
}

function unpack(base64: string, compression: string, length: number): Uint32Array {
  const decompress = compression === 'zlib' ? inflateSync : compression === 'gzip' ? gunzipSync : undefined;
  if (compression && !decompress)
    throw new MapError(
      `${quote(compression)} is not read; set Tile Layer Format to CSV, zlib or gzip in Map > Map Properties`,
    );
  let bytes: Buffer = Buffer.from(base64, 'base64');
  try {
    if (decompress) bytes = decompress(bytes, { maxOutputLength: Math.max(1, 4 * length) });
  } catch (error) {
    const reason =
      error instanceof RangeError ? `it has more than the ${length} cells of its size` : (error as Error).message;
    throw new MapError(`its data is damaged (${reason}); save it again in Tiled`);
  }
  const ids = new Uint32Array(bytes.length >>> 2);
  for (let cell = 0; cell < ids.length; cell++) ids[cell] = bytes.readUInt32LE(4 * cell);
  return ids;
}

/** A new property in Tiled is a string unless its author picks another type, so these two take strings as well. */
export function numberIn(properties: Properties, name: string): number | undefined {
  const value = properties.get(name.toLowerCase());
  if (value === undefined || typeof value === 'number') return value;
  if (typeof value === 'string' && /^\s*[-+]?\d+(\.\d+)?\s*$/.test(value)) return Number(value);
  throw new MapError(`the property ${name} is ${quote(JSON.stringify(value))}; make it a float`);
}

export function textIn(properties: Properties, name: string): string {
  const value = properties.get(name.toLowerCase()) ?? '';
  if (typeof value === 'string' && value.length <= MAX_NAME_LENGTH) return value.trim();
  throw new MapError(
    `the property ${name} is ${quote(JSON.stringify(value))}; make it a string of up to ${MAX_NAME_LENGTH} characters`,
  );
}

export function flagIn(properties: Properties, name: string): boolean {
  const value = JSON.stringify(properties.get(name) ?? false).replace(/["\s]/g, '');
  if (/^(true|false|1|0)$/i.test(value)) return /^[t1]/i.test(value);
  throw new MapError(`the property ${name} is ${quote(value)}; make it a bool`);
}
