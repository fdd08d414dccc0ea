import type { EventOf } from '../../../../engine/events.ts';
import { NpcFunction } from '../../../../tables/content.ts';
import { ItemOp, ItemStatus, item } from '../../codec/layouts/item.ts';
import { EventKind, SHOP_COLUMNS, ShopOp, ShopResult, shop } from '../../codec/layouts/npc.ts';
import type { Outbox } from './outbox.ts';

export function sendShopList(out: Outbox, cid: number, { npcId, entries }: EventOf<'shopListed'>): void {
  const event = { kind: EventKind.character, sourceId: npcId, function: NpcFunction.shop };
  const status = ItemStatus.shop;
  for (const [index, { id: iid, tid, count, price }] of entries.entries()) {
    const slot = { bag: 0, row: Math.floor(index / SHOP_COLUMNS), column: index % SHOP_COLUMNS };
    out.packet(item, { op: ItemOp.add, status, iid, tid, ownerCid: npcId, count, slot });
    out.packet(shop, { event, op: ShopOp.entry, iid, detail: { tid, price, count, status, ...slot } });
  }
  out.packet(shop, { op: ShopOp.endOfList, cid });
}

export function sendShopRemoval(out: Outbox, { npcId, entries }: EventOf<'shopClosed'>): void {
  for (const { id } of entries) out.packet(item, { op: ItemOp.remove, iid: id, ownerCid: npcId });
}

export function sendShopResult(out: Outbox, cid: number, { trade, outcome }: EventOf<'shopAnswered'>): void {
  out.packet(shop, { op: ShopOp[trade], cid, result: ShopResult[outcome] });
}
