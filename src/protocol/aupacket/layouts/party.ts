import { layout, packetLayout } from '../codec.ts';
import { bytes, fixedText, i8, i16, i32, int32s, mini } from '../fields.ts';
import { factors } from './factors.ts';

export const partyManage = packetLayout('partyManage', 0x09, 1, {
  op: i8,
  actorCid: i32,
  targetCid: i32,
  name: fixedText(49),
});

const partyInRange = layout('partyInRange', 1, { member1: i8, member2: i8, member3: i8, member4: i8, member5: i8 });

const partyBonus = layout('partyBonus', 1, { damage: i8, defense: i8, maxHp: i16, maxMp: i16 });

export const party = packetLayout('party', 0x08, 2, {
  op: i8,
  partyId: i32,
  maxMembers: i8,
  memberCount: i8,
  memberCid: i32,
  members: int32s,
  factors: mini(factors),
  inRange: mini(partyInRange),
  expSharing: i8,
  bonus: mini(partyBonus),
  itemSharing: i8,
  extra: bytes,
});
