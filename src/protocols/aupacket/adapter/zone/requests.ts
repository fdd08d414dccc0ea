import type { AddOnRequest } from '../../../../../systems/chat/messages.ts';
import type { MoveRequest } from '../../../../../systems/movement/messages.ts';
import type { TextEncoding } from '../../../../base/text.ts';
import type { Request } from '../../../../engine/commands.ts';
import { FORMAT_64 } from '../../codec/formats.ts';
import { CharacterOp, MoveFlag } from '../../codec/layouts/character.ts';
import { ChatChannel, ChatOp, splitColour } from '../../codec/layouts/chat.ts';
import { AddOnChannel, ExtensionOp } from '../../codec/layouts/extension.ts';
import { GuildEventOp } from '../../codec/layouts/guild.ts';
import { ItemOp, ItemStatus } from '../../codec/layouts/item.ts';
import { DialogOp, ShopOp } from '../../codec/layouts/npc.ts';
import { QuestEventOp } from '../../codec/layouts/quest.ts';
import { ManagerOp, ReturnOp } from '../../codec/layouts/session.ts';
import { decodeIn, type FieldsOf } from '../../codec/packets.ts';
import { slotNumberOf } from './items.ts';
import { questRequest } from './quests.ts';
import { castRequest, shortcutRequest, trainerRequest } from './skill-requests.ts';
import {
  contactRequest,
  guildRequest,
  partyRequest,
  refusalRequest,
  sharingRequest,
  tradeRequest,
} from './social-requests.ts';
import { titleRequest } from './titles.ts';
import { portalRequest } from './travel.ts';

const ADD_ON_CHANNELS = new Map(
  Object.entries(AddOnChannel).map(([name, number]) => [number as number, name as AddOnRequest['channel']]),
);

/** The connection identifies the sender, so the packet's CID is ignored, except in a move, where R-MOVE-4 checks it. */
export function decodeRequest(bytes: Uint8Array, format = FORMAT_64, encoding?: TextEncoding): Request | undefined {
  const { name, fields } = decodeIn(format, bytes, encoding);
  switch (name) {
    case 'move':
      return moveRequest(fields);
    case 'action':
      return { kind: 'attack', targetId: fields.targetCid ?? 0 };
    case 'item':
      return itemRequest(fields);
    case 'shop':
      return shopRequest(fields);
    case 'skill':
      return castRequest(fields);
    case 'skillMaster':
      return trainerRequest(fields);
    case 'uiStatus':
      return shortcutRequest(fields);
    case 'chat':
      return chatRequest(fields);
    case 'extension':
      return fields.op === ExtensionOp.addOnSend ? addOnRequest(fields) : undefined;
    case 'returnToLogin':
      return fields.op === ReturnOp.request ? { kind: 'returnToLobby' } : undefined;
    case 'character':
      if (fields.op === CharacterOp.emote) return { kind: 'emote', emote: fields.emote ?? 0 };
      if (fields.op === CharacterOp.options) return refusalRequest(fields);
      return fields.op === CharacterOp.resurrect ? { kind: 'resurrect' } : undefined;
    case 'charManager':
      return fields.op === ManagerOp.mapLoaded ? { kind: 'enter' } : undefined;
    case 'dialog':
      return fields.op === DialogOp.request ? { kind: 'talk', npcId: fields.event?.sourceId ?? 0 } : undefined;
    case 'questEvent':
      return fields.op === QuestEventOp.open ? { kind: 'openQuests', npcId: fields.event?.sourceId ?? 0 } : undefined;
    case 'quest':
      return questRequest(fields, format);
    case 'title':
      return titleRequest(fields);
    case 'teleport':
      return portalRequest(fields);
    case 'guildEvent':
      return fields.op === GuildEventOp.request
        ? { kind: 'openGuildDesk', npcId: fields.event?.sourceId ?? 0 }
        : undefined;
    case 'partyManage':
      return about('party', partyRequest(fields));
    case 'party':
      return about('party', sharingRequest(fields));
    case 'guild':
      return about('guild', guildRequest(fields));
    case 'friend':
      return about('contact', contactRequest(fields));
    case 'trade':
      return about('trade', tradeRequest(fields));
    default:
      return undefined;
  }
}

function about<const Kind, Inner>(kind: Kind, request: Inner | undefined): { kind: Kind; request: Inner } | undefined {
  return request === undefined ? undefined : { kind, request };
}

function moveRequest(fields: FieldsOf<'move'>): MoveRequest {
  const { cid, position, destination, followCid, followDistance, moveFlags, direction, nextAction } = fields;
  const flags = moveFlags ?? 0;
  // A relayed move echoes the request's fields. A plain click needs no echo, as it matches the server's own moves.
  const isPlainClick =
    (moveFlags === MoveFlag.running || moveFlags === 0) &&
    direction === 0 &&
    (followCid ?? followDistance ?? nextAction) === undefined;
  return {
    kind: 'move',
    named: cid,
    claim: position,
    destination: flags & MoveFlag.stopped ? undefined : destination,
    running: (flags & MoveFlag.running) !== 0,
    echo: isPlainClick ? undefined : { followCid, followDistance, moveFlags, direction, nextAction },
  };
}

function itemRequest({ op, status, iid: itemId = 0, count = 0, slot }: FieldsOf<'item'>): Request | undefined {
  switch (op) {
    case ItemOp.pickUp:
      return { kind: 'pickUp', groundItemId: itemId };
    case ItemOp.update:
      if (status === ItemStatus.bag) return { kind: 'moveItem', itemId, slot: slotNumberOf(slot) };
      // Any other status (ground, bank and so on) is treated as an attempt to drop the item.
      return { kind: status === ItemStatus.worn ? 'equip' : 'dropItem', itemId };
    case ItemOp.split:
      return { kind: 'splitItem', itemId, count, slot: slotNumberOf(slot) };
    case ItemOp.use:
      return { kind: 'useItem', itemId };
    case ItemOp.useReturn:
      return { kind: 'useReturn' };
    case ItemOp.giveUpReturn:
      return { kind: 'giveUpReturn' };
    case ItemOp.destroy:
      return { kind: 'destroyItem', itemId };
    case ItemOp.dropGold:
      return { kind: 'dropGold', count };
    default:
      return undefined;
  }
}

function shopRequest(fields: FieldsOf<'shop'>): Request | undefined {
  const { op, event, iid: itemId = 0, detail } = fields;
  const npcId = event?.sourceId || undefined;
  if (op === ShopOp.entry) return { kind: 'listShop', npcId: npcId ?? 0 };
  if (op === ShopOp.buy) return { kind: 'buy', npcId, itemId, count: detail?.count ?? 0, slot: slotNumberOf(fields) };
  return op === ShopOp.sell ? { kind: 'sell', npcId, itemId } : undefined;
}

/** Only say and whisper are accepted, so that no client can speak as the server. */
function chatRequest({
  op,
  channel = ChatChannel.say,
  targetName = '',
  message = '',
}: FieldsOf<'chat'>): Request | undefined {
  if (op === ChatOp.blockWhispers || op === ChatOp.allowWhispers) {
    return { kind: 'blockWhispers', isOn: op === ChatOp.blockWhispers };
  }
  if (op !== ChatOp.line || (channel !== ChatChannel.say && channel !== ChatChannel.whisper)) return undefined;
  return { kind: 'chat', ...splitColour(message), to: channel === ChatChannel.whisper ? targetName : undefined };
}

function addOnRequest({
  requestId = 0,
  prefix = '',
  channel = 0,
  target = '',
  payload,
}: FieldsOf<'extension'>): AddOnRequest {
  return {
    kind: 'addOn',
    requestId,
    prefix,
    channel: ADD_ON_CHANNELS.get(channel) ?? 'unknown',
    to: target,
    payload: payload ?? new Uint8Array(0),
  };
}
