import { opOf, packetTypeOf, readPacket, type Values } from './codec.ts';
import { action, character, move } from './layouts/character.ts';
import { chat } from './layouts/chat.ts';
import { extension } from './layouts/extension.ts';
import { friend, ignoreList } from './layouts/friend.ts';
import { guild, guildEvent } from './layouts/guild.ts';
import { item } from './layouts/item.ts';
import { dialog, npcEvent, shop } from './layouts/npc.ts';
import { party, partyManage } from './layouts/party.ts';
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
import { trade } from './layouts/trade.ts';
import { view } from './layouts/view.ts';

/** The packets that the shard and its client use. */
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
  reconnect,
  returnToLogin,
  shop,
  timer,
  trade,
  view,
  world,
};

export type PacketName = keyof typeof LAYOUTS;
export type FieldsOf<Name extends PacketName> = Values<(typeof LAYOUTS)[Name]>;

export type Packet =
  | { [Name in PacketName]: { readonly name: Name; readonly fields: FieldsOf<Name> } }[PacketName]
  | { readonly name: 'unknown'; readonly fields: { readonly type: number } };

const layoutByType = new Map(
  Object.values(LAYOUTS).flatMap((layout) => (layout === ignoreList ? [] : [[layout.type, layout] as const])),
);

/** Throws a `MalformedError` on bad bytes. A type with no layout here has only its envelope checked. */
export function decodePacket(bytes: Uint8Array): Packet {
  const type = packetTypeOf(bytes);
  const isIgnoreList = type === ignoreList.type && opOf(bytes, ignoreList) === ignoreList.whenOp;
  const layout = isIgnoreList ? ignoreList : layoutByType.get(type);
  if (!layout) return { name: 'unknown', fields: { type } };
  return { name: layout.name, fields: readPacket(layout, bytes) } as Packet;
}
