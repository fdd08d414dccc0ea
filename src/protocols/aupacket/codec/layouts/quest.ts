import { layout, packetLayout } from '../codec.ts';
import { bytes, fixedText, i8, i32, mini } from '../fields.ts';
import { eventRef } from './npc.ts';

const questInfo = layout('questInfo', 1, {
  tid: i32,
  killsA: i32,
  killsB: i32,
  objectivesMet: i32,
  value: i32,
  text: fixedText(49),
});

export const quest = packetLayout('quest', 0x13, 2, {
  op: i8,
  cid: i32,
  event: mini(eventRef),
  info: mini(questInfo),
  questTid: i32,
  param: i32,
  result: i32,
  rewardChoice: i32,
  doneFlags0: bytes,
  doneFlags1: bytes,
  doneFlags2: bytes,
});

export const questEvent = packetLayout('questEvent', 0x3e, 1, { op: i8, event: mini(eventRef), cid: i32, param: i32 });
