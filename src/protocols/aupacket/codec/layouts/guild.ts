import { layout, packetLayout } from '../codec.ts';
import { bytes, fixedText, i8, i32, i64, mini, numbers, password, text, u64 } from '../fields.ts';
import { eventRef } from './npc.ts';

export const GuildOp = {
  /** From the server, this op describes the guild. */
  create: 0,
  invite: 1,
  decline: 2,
  /** From the server, this op describes a member. */
  join: 3,
  leave: 4,
  kick: 5,
  disband: 6,
  link: 8,
  notice: 9,
  message: 10,
  letLeave: 29,
} as const;
export const GuildRank = { member: 1, applicant: 2, leaving: 3, master: 10, deputy: 11 } as const;
export const GuildMessage = {
  nameTaken: 0,
  badName: 4,
  alreadyMember: 5,
  full: 6,
  cannotJoin: 7,
  masterCannotLeave: 8,
  masterOnly: 9,
  wrongPassword: 10,
  created: 11,
  disbanded: 12,
  joined: 13,
  declined: 14,
  left: 15,
  kicked: 16,
  hasGuild: 17,
  refusesInvitations: 42,
  joinRequested: 48,
  leaveRequested: 50,
} as const;
export const GuildEventOp = { request: 0, granted: 1 } as const;

const guildMember = layout('guildMember', 1, {
  name: fixedText(49),
  rank: i32,
  joinedAt: i64,
  level: u64,
  tid: i32,
  online: i8,
});

export const guild = packetLayout('guild', 0x15, 4, {
  op: i8,
  cid: i32,
  guildName: fixedText(33),
  masterName: fixedText(49),
  numbers: numbers(i32, 8),
  rank: i32,
  createdAt: i64,
  maxMembers: i32,
  unionId: i32,
  password: password(13),
  notice: text,
  status: i8,
  wins: i32,
  draws: i32,
  losses: i32,
  points: i32,
  member: mini(guildMember),
  battle: bytes,
  battleRoster: bytes,
  battleMember: bytes,
  battleMemberList: bytes,
  guildList: bytes,
  markTid: i32,
  markColor: i32,
  winner: i32,
});

export const guildEvent = packetLayout('guildEvent', 0x39, 1, { op: i8, event: mini(eventRef), cid: i32 });
