import { EventKind, ShopOp, shop } from '../protocol/aupacket/layouts/npc.ts';
import type { FieldsOf } from '../protocol/aupacket/packets.ts';
import { NpcFunction } from '../tables/content.ts';
import type { Channel } from './channel.ts';
import type { SeenItem, Slot } from './seen.ts';
import type { WorldModel } from './world-model.ts';

/** Trading with NPCs. The server does not answer a player who is too far off, so these then time out. */
export class Shop {
  private readonly channel: Channel;
  private readonly model: WorldModel;

  constructor(channel: Channel, model: WorldModel) {
    this.channel = channel;
    this.model = model;
  }

  async list(npcCid: number): Promise<SeenItem[]> {
    const event = { kind: EventKind.character, sourceId: npcCid, function: NpcFunction.shop };
    await this.ask({ op: ShopOp.entry, event }, ShopOp.endOfList);
    return this.model.shopEntries();
  }

  /** Resolves to one of `ShopResult`. With no count, it buys the entry's own. */
  buy(iid: number, count?: number, slot?: Slot): Promise<number | undefined> {
    return this.ask({ op: ShopOp.buy, iid, detail: { count }, ...slot }, ShopOp.buy);
  }

  /** Resolves to one of `ShopResult`. */
  sell(iid: number): Promise<number | undefined> {
    return this.ask({ op: ShopOp.sell, iid }, ShopOp.sell);
  }

  private async ask(request: FieldsOf<'shop'>, answerOp: number): Promise<number | undefined> {
    const answer = this.channel.next('shop', ({ op }) => op === answerOp);
    this.channel.send(shop, { cid: this.model.cid, ...request });
    return (await answer).result;
  }
}
