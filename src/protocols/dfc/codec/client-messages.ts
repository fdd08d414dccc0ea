// A client's channel messages.
import { type AvatarLooks, readLooks, writeLooks } from './characters.ts';
import { type Move, readMove, UpdateCode, writeMove } from './updates.ts';
import { Reader, written } from './values.ts';

const CHAT_CHANNEL = 0x06;
const CHAT_KINDS = ['world', 'zone', 'group', 'tell', 'market', 'noob', 'pvp'] as const;

/** The channel, and then the function. */
const CODES = {
  userConnect: 0x03_00,
  userRosters: 0x03_01,
  characterConnect: 0x04_00,
  characterDisconnect: 0x04_01,
  createCharacter: 0x04_02,
  listCharacters: 0x04_03,
  selectCharacter: 0x04_05,
  move: 0x07_34,
  groupConnect: 0x09_00,
  zoneLoaded: 0x0d_06,
} as const;

type Coded = keyof typeof CODES;
const KINDS = new Map(Object.entries(CODES).map(([kind, code]) => [code as number, kind as Coded]));

export interface Chat {
  readonly kind: 'chat';
  readonly to: (typeof CHAT_KINDS)[number];
  readonly text: string;
}

export type ClientMessage =
  | { readonly kind: Exclude<Coded, 'createCharacter' | 'selectCharacter' | 'move'> }
  | { readonly kind: 'createCharacter'; readonly name: string; readonly looks: AvatarLooks }
  /** The game's client may name none. */
  | { readonly kind: 'selectCharacter'; readonly characterId?: number }
  | ({ readonly kind: 'move'; readonly behaviourId: number } & Move)
  | Chat
  | { readonly kind: 'unknown'; readonly bytes: Uint8Array };

/** The reader is left at any bytes after the last field. */
export function readClientMessage(reader: Reader): ClientMessage {
  const [channel, code] = reader.left < 2 ? [] : reader.takeBytes(2);
  const to = channel === CHAT_CHANNEL ? CHAT_KINDS[code - 1] : undefined;
  if (to) return { kind: 'chat', to, text: reader.text() };
  const kind = KINDS.get((channel << 8) | code);
  if (kind === 'createCharacter') return { kind, name: reader.text(), looks: readLooks(reader) };
  if (kind === 'selectCharacter') return reader.left === 0 ? { kind } : { kind, characterId: reader.u32() };
  if (kind === 'move') {
    const behaviourId = reader.u16();
    if (reader.u8() === UpdateCode.move) return { kind, behaviourId, ...readMove(reader) };
  } else if (kind) return { kind };
  reader.rest();
  return { kind: 'unknown', bytes: reader.bytes };
}

export const decodeClientMessage = (payload: Uint8Array): ClientMessage => readClientMessage(new Reader(payload));

export function encodeClientMessage(message: ClientMessage): Uint8Array {
  if (message.kind === 'unknown') return message.bytes;
  if (message.kind === 'chat')
    return written((out) => out.u8(CHAT_CHANNEL, CHAT_KINDS.indexOf(message.to) + 1).text(message.text));
  return written((out) => {
    out.u8(CODES[message.kind] >> 8, CODES[message.kind]);
    if (message.kind === 'createCharacter') writeLooks(out.text(message.name), message.looks);
    if (message.kind === 'selectCharacter' && message.characterId !== undefined) out.u32(message.characterId);
    if (message.kind === 'move') writeMove(out.u16(message.behaviourId), message);
  });
}
