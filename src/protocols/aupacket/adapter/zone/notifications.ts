// Encodes the realm's notifications about parties, guilds and contacts.

import type { Contact, NotificationOf } from '../../../../contracts/social.ts';
import type { EventOf } from '../../../../engine/events.ts';
import type { Settings } from '../../../../settings/schema.ts';
import { ChatChannel, ChatOp, chat } from '../../codec/layouts/chat.ts';
import { AddOnChannel, ExtensionOp, extension } from '../../codec/layouts/extension.ts';
import { BlockFlag, FriendFlag, FriendOp, FriendResult, friend, NO_REGION } from '../../codec/layouts/friend.ts';
import { GuildMessage, GuildOp, guild } from '../../codec/layouts/guild.ts';
import { sendGuild, sendMemberChange } from './guilds.ts';
import type { Outbox } from './outbox.ts';
import { sendPartyAnswer, sendSharing } from './parties.ts';
import { messageOf } from './speech.ts';

const CONTACT_OPS = {
  added: FriendOp.add,
  removed: FriendOp.remove,
  blocksSet: FriendOp.setBlocks,
  cameOrWent: FriendOp.online,
  located: FriendOp.locate,
};
/** The world is one region. */
const REGION = 0;

/** `cid` is the recipient, for notifications that have only one. */
export function sendNotification(
  out: Outbox,
  cid: number,
  settings: Settings,
  { notification }: EventOf<'notified'>,
): void {
  switch (notification.kind) {
    case 'remark':
    case 'whisper':
      return sendRemark(out, notification);
    case 'partyAnswer':
      return sendPartyAnswer(out, cid, notification);
    case 'sharingSet':
      return sendSharing(out, notification);

    case 'guild':
      return sendGuild(out, cid, settings['limits.guild_size'], notification.guild);
    case 'guildMember':
      return sendMemberChange(out, notification);
    case 'guildNotice':
      return out.packet(guild, {
        op: GuildOp.notice,
        guildName: notification.guild,
        notice: notification.text || undefined,
      });
    case 'guildDisbanded':
      return out.packet(guild, { op: GuildOp.disband, guildName: notification.guild });
    case 'guildInvitation':
      return out.packet(guild, { op: GuildOp.invite, guildName: notification.guild, masterName: notification.from });
    case 'guildAnswer':
      return out.packet(guild, {
        op: GuildOp.message,
        cid: GuildMessage[notification.answer],
        guildName: notification.about,
      });

    case 'contacts':
      for (const contact of notification.contacts) sendContact(out, cid, FriendOp.add, contact);
      return out.packet(friend, { op: FriendOp.endOfList, cid });
    case 'contact':
      return sendContact(out, cid, CONTACT_OPS[notification.change], notification.contact);
    case 'friendship':
      if (notification.step === 'declined')
        return out.packet(friend, { op: FriendOp.decline, cid, name: notification.name });
      return out.packet(friend, { op: FriendOp.ask, cid, name: notification.name, flags: FriendFlag.friend });
    case 'contactRefused':
      return out.packet(friend, { op: FriendOp.failed, cid, result: FriendResult[notification.reason] });
  }
}

function sendContact(out: Outbox, cid: number, op: number, { name, isFriend, isOnline, blocks }: Contact): void {
  const standing = (isFriend ? FriendFlag.friend : 0) | (isOnline ? FriendFlag.online : 0);
  const flags = blocks.reduce((bits, block) => bits | BlockFlag[block], standing);
  out.packet(friend, {
    op,
    cid,
    name,
    flags,
    region: op === FriendOp.locate && isOnline ? REGION : NO_REGION,
    mentor: 0,
  });
}

function sendRemark(out: Outbox, notification: NotificationOf<'remark' | 'whisper'>): void {
  const { from, remark } = notification;
  const [channel, target] =
    notification.kind === 'whisper' ? (['whisper', notification.to] as const) : [notification.to];
  const sender = { senderCid: from.id, senderName: from.name };
  if (remark.kind === 'line') {
    const message = messageOf(out, remark.text, remark.colour);
    return out.packet(chat, { op: ChatOp.line, ...sender, channel: ChatChannel[channel], targetName: target, message });
  }
  const payload = remark.payload === '' ? undefined : Buffer.from(remark.payload, 'base64');
  out.packet(extension, {
    op: ExtensionOp.addOnReceive,
    prefix: remark.prefix,
    channel: AddOnChannel[channel],
    target,
    ...sender,
    payload,
  });
}
