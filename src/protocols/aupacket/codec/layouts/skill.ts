import { layout, packetLayout } from '../codec.ts';
import { bytes, i8, i32, int32s, mini, miniList, u8, u32, u64, vec3 } from '../fields.ts';
import { factors } from './factors.ts';
import { eventRef } from './npc.ts';

export const SkillOp = { add: 0, update: 2, effectAdded: 4, effectRemoved: 5, cast: 7, result: 8 } as const;
/** `action.kind` */
export const SkillAction = {
  cast: 1,
  result: 2,
  outranked: 5,
  failed: 6,
  badTarget: 7,
  wrongWeapon: 8,
  noMp: 10,
  notReady: 15,
  blocked: 18,
} as const;
export const ObjectKind = { character: 3, item: 5, skill: 7 } as const;

export const TrainerOp = { learn: 1, upgrade: 2, upgraded: 3, open: 4, opened: 5, learned: 6 } as const;
/** The two answers number their results differently. */
export const LearnResult = {
  done: 0,
  failed: 1,
  known: 2,
  noPoints: 3,
  lowLevel: 4,
  wrongClass: 5,
  heroic: 6,
} as const;
/** The client has no text for `failed`, where 1 would have it blame the player's gold. */
export const UpgradeResult = { done: 0, noGold: 1, noPoints: 2, heroic: 3, failed: 5 } as const;

/** By `special_status`: its bits in a character's `specialStatus`. */
export const STATE_BITS: Readonly<Record<number, bigint | undefined>> = {
  1: 0x1n,
  2: 0x2n,
  3: 0x4n,
  4: 0x8n,
  5: 0x10n,
  6: 0x20n,
  7: 0x40n,
  8: 0x80n,
  9: 0x1_8000_0000n,
  10: 0x200n,
  12: 0x2000_0000n,
  13: 0x4000_0000n,
  14: 0x8000_0000n,
  15: 0x1_0000_0000n,
  16: 0x2_0000_0000n,
  17: 0x4_0000_0000n,
  20: 0x100_0000_0000n,
  21: 0x200_0000_0000n,
  22: 0x400_0000_0000n,
  23: 0x2000_0000_0000n,
  24: 0x800_0000_0000n,
  25: 0x1000_0000_0000n,
};

export const objectRef = layout('objectRef', 1, { kind: i8, id: i32 });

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

export const ShortcutOp = { all: 0, set: 1, helmet: 3 } as const;
export const SHORTCUT_SLOTS = { 64: 50, 32: 40 } as const;

export const uiStatus = packetLayout('uiStatus', 0x14, 2, {
  op: i8,
  cid: i32,
  slots: miniList(objectRef, SHORTCUT_SLOTS[64]),
  index: i8,
  slot: mini(objectRef),
  barText: bytes,
  hpPotionTid: i32,
  mpPotionTid: i32,
  showHelmet: i8,
  hpPercent: i8,
  mpPercent: i8,
  cooldownText: bytes,
});
