import type { Item } from '../../../../../components/inventory.ts';
import { BAG_SIDE, NO_SLOT } from '../../../../contracts/characters.ts';
import { ItemStatus } from '../../codec/layouts/item.ts';
import { TRADE_COLUMNS } from '../../codec/layouts/trade.ts';
import type { FieldsOf } from '../../codec/packets.ts';

type Slot = FieldsOf<'item'>['slot'];

/** The fields of an owned item that add and update packets share. */
export function itemFields(
  op: number,
  { liveId, tid, count, worn, tradeSlot }: Item,
  ownerCid: number,
): FieldsOf<'item'> {
  const carried = tradeSlot === undefined ? ItemStatus.bag : ItemStatus.offered;
  return { op, status: worn ? ItemStatus.worn : carried, iid: liveId, tid, ownerCid, count };
}

/** With its slot. A worn item has none: its template tells the client the body part. */
export function placedItemFields(op: number, item: Item, ownerCid: number): FieldsOf<'item'> {
  return { slot: item.worn ? undefined : slotOf(item), ...itemFields(op, item, ownerCid) };
}

function slotOf({ slot, tradeSlot }: Item): Slot {
  if (tradeSlot !== undefined)
    return { bag: 0, row: Math.floor(tradeSlot / TRADE_COLUMNS), column: tradeSlot % TRADE_COLUMNS };
  const row = Math.floor(slot / BAG_SIDE) % BAG_SIDE;
  return { bag: Math.floor(slot / BAG_SIDE ** 2), row, column: slot % BAG_SIDE };
}

/** Each part is checked, or column 7 would pass for a slot of the next row. */
export function slotNumberOf({ bag = NO_SLOT, row = NO_SLOT, column = NO_SLOT }: Slot = {}): number {
  const exists = [bag, row, column].every((part) => part >= 0 && part < BAG_SIDE);
  return exists ? (bag * BAG_SIDE + row) * BAG_SIDE + column : NO_SLOT;
}
