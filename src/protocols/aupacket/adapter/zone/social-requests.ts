// Decodes party, guild, friend and trade packets into requests.

import type { RefusalRequest } from '../../../../../systems/social/messages.ts';
import type { TradeRequest } from '../../../../../systems/trade/messages.ts';
import type { TextEncoding } from '../../../../base/text.ts';
import {
  BLOCKS,
  type ContactRequest,
  EXP_SHARINGS,
  type GuildRequest,
  INVITATIONS,
  LOOT_SHARINGS,
  type PartyRequest,
} from '../../../../contracts/social.ts';
import { readPacket } from '../../codec/codec.ts';
import { encodeIn, layoutIn } from '../../codec/dialect-32.ts';
import type { Format } from '../../codec/formats.ts';
import { RefusalFlag } from '../../codec/layouts/character.ts';
import { BlockFlag, FriendFlag, FriendOp } from '../../codec/layouts/friend.ts';
import { GuildOp, guild as guildLayout } from '../../codec/layouts/guild.ts';
import { ExpSharing, ItemSharing, PartyManageOp, PartyOp } from '../../codec/layouts/party.ts';
import { TradeOp } from '../../codec/layouts/trade.ts';
import type { FieldsOf } from '../../codec/packets.ts';

/** Returns the entry of `names` whose value in `ops` is `op`. */
function nameOfOp<Name extends string>(
  ops: Readonly<Record<NoInfer<Name>, number>>,
  names: readonly Name[],
  op: number | undefined,
): Name | undefined {
  return names.find((name) => ops[name] === op);
}

export function partyRequest({ op, targetCid = 0, name = '' }: FieldsOf<'partyManage'>): PartyRequest | undefined {
  if (op === PartyManageOp.leave) return { kind: 'leave' };
  const kind = nameOfOp(PartyManageOp, ['invite', 'accept', 'decline', 'kick', 'handOver'], op);
  return kind && { kind, target: { id: targetCid, name } };
}

export function sharingRequest({ op, expSharing, itemSharing }: FieldsOf<'party'>): PartyRequest | undefined {
  const exp = op === PartyOp.expSharing && nameOfOp(ExpSharing, EXP_SHARINGS, expSharing);
  if (exp) return { kind: 'share', sharing: { exp } };
  const loot = op === PartyOp.itemSharing && nameOfOp(ItemSharing, LOOT_SHARINGS, itemSharing);
  return loot ? { kind: 'share', sharing: { loot } } : undefined;
}

export function guildRequest(fields: FieldsOf<'guild'>): GuildRequest | undefined {
  const { op, guildName: guild = '', password = '', notice = '' } = fields;
  const name = fields.member?.name ?? '';
  switch (op) {
    case GuildOp.create:
      return { kind: 'create', guild, password };
    case GuildOp.join:
      return { kind: 'join', guild, name };
    case GuildOp.decline:
      return { kind: 'decline', guild };
    case GuildOp.leave:
      return { kind: 'leave' };
    case GuildOp.disband:
      return { kind: 'disband', password };
    case GuildOp.notice:
      return { kind: 'setNotice', text: notice };
    default: {
      const kind = nameOfOp(GuildOp, ['invite', 'kick', 'letLeave'], op);
      return kind && { kind, name };
    }
  }
}

/**
 * Keeps only the op, for recordings. The zone needs nothing more, and a replay has no realm to read the other fields.
 */
export function withoutGuildPassword(packet: Uint8Array, format: Format, encoding: TextEncoding): Uint8Array {
  const { op, password } = readPacket(layoutIn(format, guildLayout), packet, encoding);
  return password === undefined ? packet : encodeIn(format, guildLayout, { op });
}

export function contactRequest({ op, name = '', flags = 0 }: FieldsOf<'friend'>): ContactRequest | undefined {
  const blocks = BLOCKS.filter((block) => flags & BlockFlag[block]);
  if (op === FriendOp.add)
    return flags & FriendFlag.friend ? { kind: 'accept', name } : { kind: 'ignore', name, blocks };
  if (op === FriendOp.setBlocks) return { kind: 'setBlocks', name, blocks };
  const kind = nameOfOp(FriendOp, ['ask', 'decline', 'remove', 'locate'], op);
  return kind && { kind, name };
}

export function tradeRequest({ op, otherCid = 0, iid = 0, money = 0n }: FieldsOf<'trade'>): TradeRequest | undefined {
  if (op === TradeOp.ask) return { kind: 'ask', otherId: otherCid };
  if (op === TradeOp.offerGold) return { kind: 'offerGold', gold: Number(money) };
  if (op === TradeOp.decline) return { kind: 'cancel' };
  const change = nameOfOp(TradeOp, ['offerItem', 'takeBack'], op);
  if (change) return { kind: change, itemId: iid };
  const kind = nameOfOp(TradeOp, ['accept', 'cancel', 'lock', 'unlock', 'confirm'], op);
  return kind && { kind };
}

export function refusalRequest({ optionFlags = 0 }: FieldsOf<'character'>): RefusalRequest {
  const refuses = INVITATIONS.filter((kind) => optionFlags & RefusalFlag[kind]);
  return { kind: 'refuse', refuses, echo: { optionFlags } };
}
