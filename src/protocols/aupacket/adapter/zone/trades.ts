import type { EventOf } from '../../../../engine/events.ts';
import { TRADE_DONE, TradeOp, trade } from '../../codec/layouts/trade.ts';
import type { Outbox } from './outbox.ts';

const PLAIN_OPS = {
  cancelled: TradeOp.cancel,
  locked: TradeOp.lock,
  otherLocked: TradeOp.otherLocked,
  unlocked: TradeOp.unlock,
  otherUnlocked: TradeOp.otherUnlocked,
  bothLocked: TradeOp.bothLocked,
  confirmed: TradeOp.confirm,
  otherConfirmed: TradeOp.otherConfirmed,
};

export function sendTradeStep(out: Outbox, cid: number, { step, otherId, gold }: EventOf<'traded'>): void {
  switch (step) {
    case 'asked':
      return out.packet(trade, { op: TradeOp.asked, cid: otherId, otherCid: cid });
    case 'refused':
      return out.packet(trade, { op: TradeOp.decline, cid: otherId });
    case 'opened':
      return out.packet(trade, { op: TradeOp.opened, cid, otherCid: otherId });
    case 'offeredGold':
      return out.packet(trade, { op: TradeOp.offerGold, cid, money: BigInt(gold) });
    case 'otherOfferedGold':
      return out.packet(trade, { op: TradeOp.otherOfferedGold, cid, money: BigInt(gold) });
    case 'done':
      return out.packet(trade, { op: TradeOp.result, cid, result: TRADE_DONE });
    default:
      return out.packet(trade, { op: PLAIN_OPS[step], cid });
  }
}
