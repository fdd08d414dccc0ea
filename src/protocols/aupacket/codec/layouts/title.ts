// Titles are C structs in a packet's envelope. Only the op is a flagged field.
import { AnyPacketCodec } from '../any-packet.ts';
import { packetLayout } from '../codec.ts';
import { fixedText, i32, i64, numbers, u16 } from '../fields.ts';
import { FORMAT_64 } from '../formats.ts';
import type { Struct, StructChoice } from '../structs.ts';

export const TitleOp = {
  granted: 1,
  wear: 2,
  wearAnswer: 3,
  list: 4,
  owned: 5,
  goal: 6,
  drop: 7,
  dropAnswer: 8,
  shown: 9,
  openWindow: 10,
} as const;
export const TitleGoalOp = {
  take: 0,
  takeAnswer: 1,
  progress: 3,
  claim: 4,
  claimAnswer: 5,
  list: 6,
  running: 7,
} as const;
export const TOO_SOON_CODE = 3;
export const TITLE_COUNTERS = 5;

type Members<Name extends string, Value> = { readonly [Member in Name]?: Value };

/** The members of every op. A packet needs all of those that its own has. */
export type TitleFields = Members<
  'op' | 'subOp' | 'titleTid' | 'skillTid' | 'on' | 'result' | 'code' | 'valid',
  number
> &
  Members<'changedAt' | 'acceptedAt' | 'completedAt', bigint> &
  Members<'name', string> &
  Members<'counters', readonly number[]>;

const subject: Struct = { name: [0x16, fixedText(49)], titleTid: [0x48, i32] };
const counters = numbers(i32, TITLE_COUNTERS);

const structByOp = new Map<unknown, Struct>([
  [1, { ...subject, result: [0x4c, i32], skillTid: [0x50, i32] }],
  [2, { ...subject, on: [0x50, i32] }],
  [3, { ...subject, on: [0x4c, i32], result: [0x50, i32], changedAt: [0x58, i64], code: [0x60, i32] }],
  [4, subject],
  [5, { ...subject, changedAt: [0x50, i64], valid: [0x5c, i32], skillTid: [0x64, i32] }],
  [TitleOp.goal, { ...subject, subOp: [0x4c, i32] }],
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

// Only the 64-bit client's offsets are known. The one text, a character's name, is ASCII in every encoding.
const codec = new AnyPacketCodec([title], FORMAT_64);

export const encodeTitle = (fields: TitleFields): Uint8Array => codec.encode({ name: title.name, fields });
export const decodeTitle = (packet: Uint8Array): TitleFields => codec.decode(packet).fields;
