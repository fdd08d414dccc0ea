// Titles are C structs in a packet's envelope. Only the op is a flagged field.
import { packetLayout } from '../codec.ts';
import { fixedText, i32, i64, numbers, u16 } from '../fields.ts';
import type { Struct, StructChoice } from '../structs.ts';

const GOAL_OP = 6;

const subject: Struct = { name: [0x16, fixedText(49)], titleTid: [0x48, i32] };
const counters = numbers(i32, 5);

const structByOp = new Map<unknown, Struct>([
  [1, { ...subject, result: [0x4c, i32], skillTid: [0x50, i32] }],
  [2, { ...subject, on: [0x50, i32] }],
  [3, { ...subject, on: [0x4c, i32], result: [0x50, i32], changedAt: [0x58, i64], code: [0x60, i32] }],
  [4, subject],
  [5, { ...subject, changedAt: [0x50, i64], valid: [0x5c, i32], skillTid: [0x64, i32] }],
  [GOAL_OP, { ...subject, subOp: [0x4c, i32] }],
  [7, subject],
  [8, { ...subject, result: [0x4c, i32] }],
  [9, { ...subject, on: [0x4c, i32] }],
  [10, subject],
  [11, { ...subject, skillTid: [0x4c, i32] }],
]);

// Sub-ops 0 and 6 end at the sub-op.
const goalStructBySubOp = new Map<unknown, Struct>([
  [1, { acceptedAt: [0x50, i64], result: [0x58, i32] }],
  [3, { counters: [0x50, counters], valid: [0x64, i32] }],
  [4, { skillTid: [0x50, i32] }],
  [5, { completedAt: [0x50, i64], result: [0x58, i32] }],
  [7, { valid: [0x50, i32], acceptedAt: [0x60, i64], counters: [0x70, counters] }],
]);

const structs: readonly StructChoice[] = [({ op }) => structByOp.get(op), ({ subOp }) => goalStructBySubOp.get(subOp)];

export const title = { ...packetLayout('title', 0x60, 1, { op: u16 }), structs };
