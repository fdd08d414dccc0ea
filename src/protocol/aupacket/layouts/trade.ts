import { packetLayout } from '../codec.ts';
import { i8, i32, i64, mini } from '../fields.ts';
import { slot } from './item.ts';

export const trade = packetLayout('trade', 0x07, 2, {
  op: i8,
  cid: i32,
  otherCid: i32,
  iid: i32,
  tid: i32,
  money: i64,
  fromSlot: mini(slot),
  toSlot: mini(slot),
  result: i32,
});
