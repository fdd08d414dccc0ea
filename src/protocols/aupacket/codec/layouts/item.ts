import { layout, packetLayout } from '../codec.ts';
import { bytes, i8, i16, i32, i64, mini, u16, u64, vec3 } from '../fields.ts';
import { factors } from './factors.ts';

export const ItemOp = {
  add: 0,
  remove: 1,
  update: 2,
  use: 3,
  used: 4,
  useReturn: 6,
  returnFailed: 7,
  giveUpReturn: 8,
  returnGained: 9,
  returnSpent: 10,
  pickUp: 11,
  pickUpResult: 12,
  dropGold: 15,
  split: 17,
  destroy: 21,
} as const;
export const ItemStatus = { ground: 1, bag: 2, worn: 3, offered: 6, shop: 10 } as const;
export const PickUpResult = { taken: 0, refused: 1 } as const;

export const slot = layout('slot', 1, { bag: i16, row: i16, column: i16 });

export const optionFields = { option1: u16, option2: u16, option3: u16, option4: u16, option5: u16 };

const itemCash = layout('itemCash', 1, { inUse: i8, timeLeftMs: i64, expiresAt: u64, tradable: i32, staminaLeft: i64 });

export const item = packetLayout('item', 0x04, 4, {
  op: i8,
  status: i8,
  iid: i32,
  tid: i32,
  ownerCid: i32,
  count: i32,
  ground: mini(layout('itemGround', 1, { position: vec3 })),
  slot: mini(slot),
  bankSlot: mini(slot),
  equip: mini(layout('itemEquip', 1, {})),
  factors: mini(factors),
  percentFactors: mini(factors),
  targetCid: i32,
  convert: bytes,
  restrictions: bytes,
  soul: bytes,
  questSlot: mini(slot),
  skillTid: i32,
  cooldownMs: u64,
  statusFlags: i32,
  options: mini(layout('itemOptions', 1, optionFields)),
  skillBonus: mini(layout('itemSkillBonus', 1, { skill1: u16, skill2: u16, skill3: u16 })),
  transformCooldownMs: u64,
  cashInfo: mini(itemCash),
  extra: bytes,
  convertText: bytes,
  uniqueId: u64,
});
