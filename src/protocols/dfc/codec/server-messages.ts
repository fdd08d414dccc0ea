// The server's channel messages.
import { ENTITY_CHANNEL, type EntityTypes, readStream, type Stream, StreamEnd, writeOperation } from './entities.ts';
import { type DfcObject, readObject, writeObject } from './objects.ts';
import { type Reader, type Writer, written } from './values.ts';

export const LineKind = { world: 0x02, zone: 0x03, group: 0x04, tell: 0x05, market: 0x0b, noob: 0x0c } as const;
export const Undelivered = { noReason: 0, notLoggedIn: 6, notFound: 8 } as const;
const ANNOUNCEMENT = 0x0d;
const TELL_STYLE = 2;

/** The channel, and then the function. */
const CODES = {
  userConnected: 0x03_00,
  userRosters: 0x03_01,
  characterConnected: 0x04_00,
  characterCreated: 0x04_02,
  characterList: 0x04_03,
  characterSelected: 0x04_05,
  line: 0x06_00,
  undelivered: 0x06_02,
  groupConnected: 0x09_30,
  zoneConnect: 0x0d_00,
  zoneReady: 0x0d_01,
  zoneLeave: 0x0d_02,
  zoneInstance: 0x0d_05,
} as const;

type Coded = keyof typeof CODES;
const KINDS = new Map(Object.entries(CODES).map(([kind, code]) => [code as number, kind as Coded]));

export interface ListedCharacter {
  readonly characterId: number;
  readonly character: DfcObject;
}

export type ServerMessage =
  | { readonly kind: 'userRosters' | 'characterConnected' | 'zoneInstance' }
  | { readonly kind: 'userConnected'; readonly name: string }
  | ({ readonly kind: 'characterCreated'; readonly account: string } & ListedCharacter)
  | { readonly kind: 'characterList'; readonly characters: readonly ListedCharacter[] }
  /** The body echoes the request's. */
  | { readonly kind: 'characterSelected'; readonly body: Uint8Array }
  | { readonly kind: 'line'; readonly lineKind: number; readonly sender: string; readonly text: string }
  | { readonly kind: 'announcement' | 'zoneLeave'; readonly text: string }
  | { readonly kind: 'undelivered'; readonly reason: number }
  | { readonly kind: 'groupConnected'; readonly characterId: number }
  | { readonly kind: 'zoneConnect'; readonly zone: string; readonly seed: number }
  | { readonly kind: 'zoneReady'; readonly zoneId: number; readonly explored: readonly number[] }
  | ({ readonly kind: 'entities' } & Stream)
  | { readonly kind: 'unknown'; readonly bytes: Uint8Array };

/** The reader is left at any bytes after the last field. */
export function readServerMessage(reader: Reader, types: EntityTypes): ServerMessage {
  if (reader.bytes[0] === ENTITY_CHANNEL) {
    reader.take(1);
    return { kind: 'entities', ...readStream(reader, types) };
  }
  const kind = reader.left < 2 ? undefined : KINDS.get(reader.view.getUint16(0));
  if (!kind) return { kind: 'unknown', bytes: reader.rest() };
  reader.take(2);
  const message = readBody(reader, kind);
  reader.take(ENDINGS[kind]?.length ?? 0);
  return message;
}

/** Last fields that are always the same, and whose meaning is not known. */
const ENDINGS: Partial<Record<Coded, Uint8Array>> = {
  userRosters: new Uint8Array(10),
  groupConnected: Uint8Array.of(1, 1),
  zoneConnect: written((out) => out.u8(0).u32(1)),
  zoneInstance: written((out) => out.u32(1, 1)),
};

function readBody(reader: Reader, kind: Coded): ServerMessage {
  switch (kind) {
    case 'userConnected':
      return { kind, name: reader.text() };
    case 'characterCreated':
      return { kind, characterId: reader.u32(), account: reader.text(), character: readObject(reader) };
    case 'characterList': {
      const readEntry = (): ListedCharacter => ({ characterId: reader.u32(), character: readObject(reader) });
      return { kind, characters: reader.list(reader.u8(), readEntry) };
    }
    case 'characterSelected':
      return { kind, body: reader.rest() };
    case 'line': {
      const lineKind = reader.u8();
      if (lineKind === ANNOUNCEMENT) return { kind: 'announcement', text: reader.text() };
      // Skip the style byte, which the line's kind determines.
      reader.take(1);
      return { kind, lineKind, sender: reader.text(), text: reader.text() };
    }
    case 'undelivered':
      return { kind, reason: reader.u8() };
    case 'groupConnected':
      return { kind, characterId: reader.u32() };
    case 'zoneConnect':
      return { kind, zone: reader.text(), seed: reader.u32() };
    case 'zoneReady':
      return { kind, zoneId: reader.u32(), explored: reader.list(reader.u16(), () => reader.u32()) };
    case 'zoneLeave':
      return { kind, text: reader.text() };
    default:
      return { kind };
  }
}

export function encodeServerMessage(message: ServerMessage): Uint8Array {
  if (message.kind === 'unknown') return message.bytes;
  return written((out) => {
    if (message.kind === 'entities') {
      out.u8(ENTITY_CHANNEL);
      for (const operation of message.operations) writeOperation(out, operation);
      return out.u8(message.isConnected ? StreamEnd.connected : StreamEnd.plain);
    }
    const kind = message.kind === 'announcement' ? 'line' : message.kind;
    writeBody(out.u8(CODES[kind] >> 8, CODES[kind]), message);
    return out.raw(ENDINGS[kind] ?? new Uint8Array(0));
  });
}

function writeBody(out: Writer, message: ServerMessage): unknown {
  switch (message.kind) {
    case 'userConnected':
      return out.text(message.name);
    case 'characterCreated':
      return writeObject(out.u32(message.characterId).text(message.account), message.character);
    case 'characterList':
      out.u8(message.characters.length);
      for (const { characterId, character } of message.characters) writeObject(out.u32(characterId), character);
      return out;
    case 'characterSelected':
      return out.raw(message.body);
    case 'line':
      out.u8(message.lineKind, message.lineKind === LineKind.tell ? TELL_STYLE : 0);
      return out.text(message.sender).text(message.text);
    case 'announcement':
      return out.u8(ANNOUNCEMENT).text(message.text);
    case 'undelivered':
      return out.u8(message.reason);
    case 'groupConnected':
      return out.u32(message.characterId);
    case 'zoneConnect':
      return out.text(message.zone).u32(message.seed);
    case 'zoneReady':
      return out
        .u32(message.zoneId)
        .u16(message.explored.length)
        .u32(...message.explored);
    case 'zoneLeave':
      return out.text(message.text);
    default:
      return out;
  }
}
