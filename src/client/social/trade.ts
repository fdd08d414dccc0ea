import { TradeOp, trade } from '../../protocols/aupacket/codec/layouts/trade.ts';
import type { FieldsOf } from '../../protocols/aupacket/codec/packets.ts';
import { Requests } from '../requests.ts';

export class Trade extends Requests {
  ask(otherCid: number): void {
    this.model.trade.noteAsking(otherCid);
    this.send(TradeOp.ask, { otherCid });
  }

  accept(): void {
    this.send(TradeOp.accept);
  }

  decline(): void {
    this.send(TradeOp.decline);
  }

  cancel(): void {
    this.send(TradeOp.cancel);
  }

  offer(iid: number): void {
    this.send(TradeOp.offerItem, { iid });
  }

  takeBack(iid: number): void {
    this.send(TradeOp.takeBack, { iid });
  }

  /** Sets the total gold on offer, replacing any earlier amount. */
  offerGold(gold: number): void {
    this.send(TradeOp.offerGold, { money: BigInt(gold) });
  }

  lock(): void {
    this.send(TradeOp.lock);
  }

  unlock(): void {
    this.send(TradeOp.unlock);
  }

  confirm(): void {
    this.send(TradeOp.confirm);
  }

  private send(op: number, fields?: FieldsOf<'trade'>): void {
    this.channel.send(trade, { op, cid: this.model.cid, ...fields });
  }
}
