// Characters and what they do: move and fight.
import { layout, packetLayout } from '../codec.ts';
import { bytes, f32, fixedText, i8, i32, i64, mini, u8, u16, u32, u64, vec3, zeroEndedText } from '../fields.ts';
import { factors } from './factors.ts';

export const CharacterOp = {
  add: 0,
  update: 1,
  remove: 2,
  levelUp: 5,
  resurrect: 9,
  emote: 16,
  options: 17,
  bankSize: 25,
} as const;
export const LoginStatus = { outOfGame: 0, loggingIn: 1, inWorld: 2 } as const;
export const ActionStatus = { normal: 0, dead: 2, trading: 7 } as const;
/** Bits of `optionFlags`: the kinds of invitation that a player refuses. */
export const RefusalFlag = { trade: 0x01, party: 0x02, guild: 0x10, friend: 0x80 } as const;

const characterMove = layout('characterMove', 1, {
  position: vec3,
  destination: vec3,
  followCid: i32,
  followDistance: i32,
  turnX: f32,
  turnY: f32,
  moveFlags: i8,
  direction: i8,
});

const characterAction = layout('characterAction', 2, {
  kind: i8,
  targetCid: i32,
  skillTid: i32,
  result: i8,
  factors: mini(factors),
  position: vec3,
  combo: u8,
  forced: i8,
  extraEffect: u32,
  hitIndex: u8,
});

export const character = packetLayout('character', 0x02, 4, {
  op: i8,
  cid: i32,
  tid: i32,
  name: zeroEndedText,
  loginStatus: i8,
  move: mini(characterMove),
  action: mini(characterAction),
  factors: mini(factors),
  money: i64,
  bankMoney: i64,
  cash: i64,
  actionStatus: i8,
  criminalStatus: i8,
  attackerCid: i32,
  isNew: i8,
  regionIndex: u8,
  emote: u8,
  specialStatus: u64,
  transformed: i8,
  skillResetText: fixedText(32),
  face: i8,
  hair: i8,
  optionFlags: i32,
  bankSize: i8,
  eventFlags: u16,
  criminalTimeLeft: i64,
  murdererTimeLeft: i64,
  nickname: fixedText(16),
  guardData: bytes,
  lastArenaDeath: u64,
});

/** `snap` is stopped and synchronised: jump to `position`. */
export const MoveFlag = { stopped: 0x04, snap: 0x0c, running: 0x10 } as const;

export const move = packetLayout('move', 0x40, 1, {
  cid: i32,
  position: vec3,
  destination: vec3,
  followCid: i32,
  followDistance: u16,
  moveFlags: i8,
  direction: i8,
  nextAction: i8,
});

export const HitResult = { miss: 1, hit: 5, critical: 6, evaded: 7, dodged: 8, blocked: 9 } as const;

export const action = packetLayout('action', 0x41, 2, {
  attackerCid: i32,
  targetCid: i32,
  result: i8,
  factors: mini(factors),
  targetHp: i32,
  combo: i8,
  forced: i8,
  extraEffect: u32,
  hitIndex: u8,
});
