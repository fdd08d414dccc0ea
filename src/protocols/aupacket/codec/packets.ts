import type { TextEncoding } from '../../../base/text.ts';
import { opOf, packetTypeOf, readPacket, type Values } from './codec.ts';
import { FIRST_FOREIGN_TYPE, layoutIn } from './dialect-32.ts';
import { FORMAT_64, type Format } from './formats.ts';
import { action, character, move } from './layouts/character.ts';
import { chat } from './layouts/chat.ts';
import { extension } from './layouts/extension.ts';
import { friend, ignoreList } from './layouts/friend.ts';
import { guild, guildEvent } from './layouts/guild.ts';
import { item } from './layouts/item.ts';
import { dialog, npcEvent, shop } from './layouts/npc.ts';
import { party, partyManage } from './layouts/party.ts';
import { pvp } from './layouts/pvp.ts';
import { quest, questEvent } from './layouts/quest.ts';
import {
  admin,
  charManager,
  config,
  handshake,
  login,
  reconnect,
  returnToLogin,
  timer,
  world,
} from './layouts/session.ts';
import { skill, skillMaster, uiStatus } from './layouts/skill.ts';
import { teleport } from './layouts/teleport.ts';
import { decodeTitle, type TitleFields, title } from './layouts/title.ts';
import { trade } from './layouts/trade.ts';
import { view } from './layouts/view.ts';

/** The packets that the shard and its client use, but for titles, which have no flagged fields. */
export const LAYOUTS = {
  action,
  admin,
  character,
  charManager,
  chat,
  config,
  dialog,
  extension,
  friend,
  guild,
  guildEvent,
  handshake,
  ignoreList,
  item,
  login,
  move,
  npcEvent,
  party,
  partyManage,
  pvp,
  quest,
  questEvent,
  reconnect,
  returnToLogin,
  shop,
  skill,
  skillMaster,
  teleport,
  timer,
  trade,
  uiStatus,
  view,
  world,
};

export type PacketName = keyof typeof LAYOUTS;
export type FieldsOf<Name extends PacketName> = Values<(typeof LAYOUTS)[Name]>;

export type Packet =
  | { [Name in PacketName]: { readonly name: Name; readonly fields: FieldsOf<Name> } }[PacketName]
  | { readonly name: 'title'; readonly fields: TitleFields }
  | { readonly name: 'unknown'; readonly fields: { readonly type: number } };

const layoutByType = new Map(
  Object.values(LAYOUTS).flatMap((layout) => (layout === ignoreList ? [] : [[layout.type, layout] as const])),
);

/** Throws a `MalformedError` on bad bytes. A type with no layout here has only its envelope checked. */
export function decodeIn(format: Format, bytes: Uint8Array, encoding?: TextEncoding): Packet {
  const type = packetTypeOf(bytes, format);
  if (type === title.type && format === FORMAT_64) return { name: 'title', fields: decodeTitle(bytes) };
  const isIgnoreList = type === ignoreList.type && opOf(bytes, layoutIn(format, ignoreList)) === ignoreList.whenOp;
  const layout = isIgnoreList ? ignoreList : layoutByType.get(type);
  if (!layout || (format !== FORMAT_64 && type >= FIRST_FOREIGN_TYPE)) return { name: 'unknown', fields: { type } };
  return { name: layout.name, fields: readPacket(layoutIn(format, layout), bytes, encoding) } as Packet;
}

export function decodePacket(bytes: Uint8Array): Packet {
  return decodeIn(FORMAT_64, bytes);
}
