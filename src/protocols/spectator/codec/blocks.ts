// Converts a block's content to named fields, and back.
import { MalformedError } from '../../../base/errors.ts';
import { ByteReader, ByteWriter } from '../../common/codec/bytes.ts';
import { type Field, u16 } from './fields.ts';
import type { Block } from './framing.ts';
import { type BlockName, type FieldsOf, LAYOUTS } from './layouts.ts';

/** The real type follows, as a u16. */
const ESCAPE = 0xfe;
const INVENTORY = 0x10c;

const NAMES = new Map(Object.entries(LAYOUTS).map(([name, { type }]) => [type, name as BlockName]));

type KnownContent = { [Name in BlockName]: { readonly name: Name; readonly fields: FieldsOf<Name> } }[BlockName];

/** `type` is the real one, and `tail` is whatever follows the fields. */
export type Content = { readonly type: number; readonly tail: Uint8Array } & (
  | KnownContent
  | { readonly name: 'inventory' | 'unknown'; readonly fields: object }
  | { readonly name: 'malformed'; readonly fields: { readonly problem: string } }
);

/** Never throws: truncated content does not affect other blocks, so it is returned as `malformed`. */
export function decodeContent({ type: framedType, content }: Pick<Block, 'type' | 'content'>): Content {
  const reader = new ByteReader(content);
  let type = framedType;
  try {
    if (type === ESCAPE) type = u16.read(reader);
    const name = NAMES.get(type) ?? (type === INVENTORY ? 'inventory' : 'unknown');
    const fields = name === 'inventory' || name === 'unknown' ? {} : LAYOUTS[name].content.read(reader);
    return { name, type, fields, tail: content.subarray(reader.offset) } as Content;
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    const problem = `bad ${NAMES.get(type) ?? 'escape'}: ${error.message}`;
    return { name: 'malformed', type, fields: { problem }, tail: content };
  }
}

export function encodeContent<Name extends BlockName>(
  name: Name,
  fields: FieldsOf<Name>,
): Pick<Block, 'type' | 'content'> {
  const writer = new ByteWriter(64);
  (LAYOUTS[name].content as Field<unknown>).write(writer, fields);
  return { type: LAYOUTS[name].type, content: writer.copy() };
}
