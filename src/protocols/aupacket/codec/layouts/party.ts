import { layout, packetLayout } from '../codec.ts';
import { bytes, fixedText, i8, i16, i32, int32s, mini } from '../fields.ts';
import { factors } from './factors.ts';

export const PartyManageOp = {
  invite: 0,
  decline: 1,
  accept: 2,
  leave: 3,
  kick: 4,
  inAnotherParty: 5,
  alreadyInParty: 6,
  full: 7,
  notLeader: 8,
  absent: 10,
  handOver: 11,
  refusesInvitations: 14,
} as const;
export const PartyOp = { joined: 0, left: 1, addMember: 3, removeMember: 4, expSharing: 5, itemSharing: 6 } as const;
export const ExpSharing = { byDamage: 0, byLevel: 1 } as const;
export const ItemSharing = { inTurn: 0, free: 1, byDamage: 2 } as const;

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
