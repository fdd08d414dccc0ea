import { layout, packetLayout } from '../codec.ts';
import { bytes, fixedText, i8, i32, i64, mini, numbers, text, u64 } from '../fields.ts';
import { eventRef } from './npc.ts';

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
  password: fixedText(13),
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
