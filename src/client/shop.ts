import { EventKind, ShopOp, ShopResult, shop } from '../protocols/aupacket/codec/layouts/npc.ts';
import type { FieldsOf } from '../protocols/aupacket/codec/packets.ts';
import { NpcFunction } from '../tables/content.ts';
import { Requests } from './requests.ts';
import type { SeenItem, Slot } from './seen.ts';

/** The length of the server's buy-back list. */
const MAX_SALES = 12;

/** Trading with NPCs. These requests time out if the player is out of range, because the server does not answer. */
export class Shop extends Requests {
  /** The stacks that `buy` can buy back by their IIDs, the latest sale first. */
  sales: SeenItem[] = [];

  async list(npcCid: number): Promise<SeenItem[]> {
    const event = { kind: EventKind.character, sourceId: npcCid, function: NpcFunction.shop };
    await this.ask({ op: ShopOp.entry, event }, ShopOp.endOfList);
    return this.model.shopEntries();
  }

  /** Resolves to one of `ShopResult`. The default count is the shop entry's. */
  async buy(iid: number, count?: number, slot?: Slot): Promise<number | undefined> {
    const result = await this.ask({ op: ShopOp.buy, iid, detail: { count }, ...slot }, ShopOp.buy);
    // The server forgets its sales when the player changes zone, and no packet says so.
    if (result === ShopResult.bought || result === ShopResult.unknownItem) this.sales = this.salesExcept(iid);
    return result;
  }

  /** Resolves to one of `ShopResult`. */
  async sell(iid: number): Promise<number | undefined> {
    const stack = this.model.items.get(iid);
    const result = await this.ask({ op: ShopOp.sell, iid }, ShopOp.sell);
    if (stack && result === ShopResult.sold) this.sales = [stack, ...this.salesExcept(iid)].slice(0, MAX_SALES);
    return result;
  }

  private salesExcept(iid: number): SeenItem[] {
    return this.sales.filter((sale) => sale.iid !== iid);
  }

  private async ask(request: FieldsOf<'shop'>, answerOp: number): Promise<number | undefined> {
    const answer = this.channel.next('shop', ({ op }) => op === answerOp);
    this.channel.send(shop, { cid: this.model.cid, ...request });
    return (await answer).result;
  }
}
