import { packetLayout } from '../codec.ts';
import { i8, i32, i64, mini } from '../fields.ts';
import { slot } from './item.ts';

export const TradeOp = {
  result: 0,
  ask: 1,
  asked: 3,
  accept: 4,
  cancel: 5,
  opened: 6,
  offerItem: 9,
  takeBack: 10,
  lock: 16,
  otherLocked: 17,
  unlock: 18,
  otherUnlocked: 19,
  bothLocked: 20,
  confirm: 21,
  otherConfirmed: 22,
  offerGold: 23,
  otherOfferedGold: 24,
  decline: 25,
} as const;
/** The `result` of a trade that took place. */
export const TRADE_DONE = 8;
export const TRADE_COLUMNS = 4;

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
