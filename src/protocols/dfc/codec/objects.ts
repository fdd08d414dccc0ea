// Trees of objects, in which characters are listed.
import { MalformedError } from '../../../base/errors.ts';
import { hexByte } from '../../common/codec/bytes.ts';
import { hashOf, nameOfHash } from './names.ts';
import type { Reader, Writer } from './values.ts';

const VERSION = 0x2d;
/** A character is four deep and has thirteen objects, before any items. */
export const MAX_DEPTH = 16;
export const MAX_OBJECTS = 4_096;
export const MAX_PROPERTIES = 256;
const METRICS_BYTES = 84;

type TrailerValue = string | number | Uint8Array | DfcObject;
type TrailerField = 'text' | 'u8' | 'u32' | 'object' | 'metrics';

export interface DfcObject {
  readonly native: string;
  readonly nodeId: number;
  readonly nodeName: string;
  readonly children: readonly DfcObject[];
  readonly gcClass: string;
  readonly properties: Readonly<Record<string, number | string>>;
  /** Only some classes have a trailer. Omitted fields are written empty, except `filler`, which is required. */
  readonly trailer?: Readonly<Record<string, TrailerValue>>;
}

/** By native class. A field of no known meaning is named for its kind. */
const TRAILERS: Readonly<Record<string, Readonly<Record<string, TrailerField>> | undefined>> = {
  Player: {
    text1: 'text',
    text2: 'text',
    word1: 'u32',
    word2: 'u32',
    filler: 'object',
    byte1: 'u8',
    byte2: 'u8',
    difficulty: 'text',
    byte3: 'u8',
    byte4: 'u8',
    word3: 'u32',
  },
  UnitContainer: { filler: 'object' },
  QuestManager: { text1: 'text' },
  AvatarMetrics: { history: 'metrics' },
};

export function readObject(reader: Reader): DfcObject {
  let objects = 0;

  function readAt(depth: number): DfcObject {
    if (depth > MAX_DEPTH) throw new MalformedError(`objects are nested more than ${MAX_DEPTH} deep`);
    const version = reader.u8();
    if (version !== VERSION)
      throw new MalformedError(`an object has version ${hexByte(version)}, not ${hexByte(VERSION)}`);
    const [native, nodeId, nodeName, count] = [nameOfHash(reader.u32()), reader.u32(), reader.text(), reader.u32()];
    if (++objects + count > MAX_OBJECTS) throw new MalformedError(`a tree has more than ${MAX_OBJECTS} objects`);
    const children = reader.list(count, () => readAt(depth + 1));
    const gcClass = nameOfHash(reader.u32());
    const object = { native, nodeId, nodeName, children, gcClass, properties: readProperties(reader) };
    const layout = TRAILERS[native];
    if (!layout) return object;
    const fields = Object.entries(layout).map(([name, field]) => [name, readField(field, depth)]);
    return { ...object, trailer: Object.fromEntries(fields) };
  }

  function readField(field: TrailerField, depth: number): TrailerValue {
    if (field === 'object') return readAt(depth + 1);
    return field === 'metrics' ? reader.takeBytes(METRICS_BYTES) : reader[field]();
  }

  return readAt(1);
}

function readProperties(reader: Reader): DfcObject['properties'] {
  const properties: Record<string, number | string> = {};
  for (let hash = reader.u32(), count = 1; hash !== 0; hash = reader.u32(), count++) {
    if (count > MAX_PROPERTIES) throw new MalformedError(`an object has more than ${MAX_PROPERTIES} properties`);
    const name = nameOfHash(hash);
    properties[name] = name === 'Name' ? reader.text() : reader.u32();
  }
  return properties;
}

export function writeObject(out: Writer, object: DfcObject): void {
  const { native, nodeId, nodeName, children, gcClass, properties, trailer = {} } = object;
  out.u8(VERSION).u32(hashOf(native), nodeId).text(nodeName).u32(children.length);
  for (const child of children) writeObject(out, child);
  out.u32(hashOf(gcClass));
  for (const [name, value] of Object.entries(properties)) {
    out.u32(hashOf(name));
    if (typeof value === 'string') out.text(value);
    else out.u32(value);
  }
  out.u32(0);
  for (const [name, field] of Object.entries(TRAILERS[native] ?? {})) {
    const value = trailer[name];
    if (field === 'object') writeObject(out, value as DfcObject);
    else if (field === 'metrics') out.raw((value as Uint8Array) ?? new Uint8Array(METRICS_BYTES));
    else if (field === 'text') out.text((value as string) ?? '');
    else out[field]((value as number) ?? 0);
  }
}
