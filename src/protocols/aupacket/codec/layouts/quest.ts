import { layout, packetLayout } from '../codec.ts';
import { bytes, fixedText, i8, i32, mini } from '../fields.ts';
import { eventRef } from './npc.ts';

export const QuestOp = {
  accept: 0,
  acceptAnswer: 1,
  complete: 2,
  completeAnswer: 3,
  running: 4,
  doneFlags: 5,
  abandon: 6,
  abandonAnswer: 7,
  progress: 10,
  /** The 32-bit client has no such op. */
  completeWithChoice: 15,
} as const;

/** The answer has the request's op. */
export const QuestEventOp = { open: 0 } as const;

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
