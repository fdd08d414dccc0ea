import type { Guild, GuildMember, GuildTag, NotificationOf } from '../../../../contracts/social.ts';
import { GuildOp, GuildRank, guild } from '../../codec/layouts/guild.ts';
import type { FieldsOf } from '../../codec/packets.ts';
import type { Outbox } from './outbox.ts';

const NO_EMBLEM = { markTid: 0, markColor: 0 };

export const secondsOf = (ms: number): bigint => BigInt(Math.floor(ms / 1_000));

function memberFields({ name, rank, joinedAt, level, tid, isOnline }: GuildMember): FieldsOf<'guild'>['member'] {
  const online = isOnline ? 1 : 0;
  return { name, rank: GuildRank[rank], joinedAt: secondsOf(joinedAt), level: BigInt(level), tid, online };
}

/** Tells the client which guild a character belongs to. */
export function sendLink(out: Outbox, { guild: guildName, member }: GuildTag): void {
  out.packet(guild, { op: GuildOp.link, cid: member.id, guildName, member: memberFields(member), ...NO_EMBLEM });
}

export function sendGuild(out: Outbox, cid: number, maxMembers: number, whole: Guild): void {
  const { name: guildName, createdAt, notice, members } = whole;
  out.packet(guild, {
    op: GuildOp.create,
    guildName,
    masterName: members.find(({ rank }) => rank === 'master')?.name,
    rank: 1,
    createdAt: secondsOf(createdAt),
    maxMembers,
    notice: notice || undefined,
    ...NO_EMBLEM,
  });
  for (const member of members) sendMemberChange(out, { change: 'listed', guild: guildName, member });
  for (const member of members) if (member.id === cid) sendLink(out, { guild: guildName, member });
}

export function sendMemberChange(out: Outbox, notification: Omit<NotificationOf<'guildMember'>, 'kind'>): void {
  const { change, guild: guildName, member } = notification;
  if (change === 'seen') sendLink(out, notification);
  else if (change === 'listed') out.packet(guild, { op: GuildOp.join, guildName, member: memberFields(member) });
  else
    out.packet(guild, {
      op: change === 'left' ? GuildOp.leave : GuildOp.kick,
      guildName,
      member: { name: member.name },
    });
}
