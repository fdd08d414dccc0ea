import { layout, packetLayout } from '../codec.ts';
import { bytes, i8, i32, int32s, mini, miniList, u8, u32, u64, vec3 } from '../fields.ts';
import { factors } from './factors.ts';
import { eventRef } from './npc.ts';

const objectRef = layout('objectRef', 1, { kind: i8, id: i32 });

const skillAction = layout('skillAction', 2, {
  kind: i8,
  target: mini(objectRef),
  factors: mini(factors),
  position: vec3,
  forced: i8,
  castMs: u32,
  durationMs: u32,
  cooldownMs: u32,
  level: u8,
  queueResult: u8,
  extraEffect: u32,
  targetCids: int32s,
});

const skillBuff = layout('skillBuff', 2, {
  skillTid: i32,
  durationMs: u64,
  casterTid: i32,
  chargeLevel: u8,
  elapsedMs: u64,
  args: bytes,
});

export const skill = packetLayout('skill', 0x05, 2, {
  op: i8,
  skillId: i32,
  owner: mini(objectRef),
  factors: mini(factors),
  tid: i32,
  status: i8,
  action: mini(skillAction),
  points: u8,
  buffs: miniList(skillBuff, 96),
  buffArgs: bytes,
});

export const skillMaster = packetLayout('skillMaster', 0x3b, 1, {
  op: i8,
  event: mini(eventRef),
  cid: i32,
  skillId: i32,
  skillTid: i32,
  result: i8,
  points: i8,
  resetUsed: i8,
});
