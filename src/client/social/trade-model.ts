import { ItemStatus } from '../../protocols/aupacket/codec/layouts/item.ts';
import { TRADE_DONE, TradeOp } from '../../protocols/aupacket/codec/layouts/trade.ts';
import type { FieldsOf } from '../../protocols/aupacket/codec/packets.ts';
import { keepLatest } from '../latest.ts';
import type { SeenItem } from '../seen.ts';
import type { WorldModel } from '../world-model.ts';

export interface TradeSide {
  gold: number;
  isLocked: boolean;
  isConfirmed: boolean;
}

/** How a trade or a trade request ended. `refused` means that the other player's options or ignore list blocked it. */
export type TradeOutcome = 'done' | 'cancelled' | 'refused';

/** What the partner has taken out of the offer, compared with its peak. */
export interface Reduction {
  /** The most gold that was offered, if the offer is now lower. */
  readonly formerGold?: number;
  readonly removed: readonly Pick<SeenItem, 'tid' | 'count'>[];
}

const emptySide = (): TradeSide => ({ gold: 0, isLocked: false, isConfirmed: false });

/** The player's trade with another player. */
export class TradeModel {
  /** `asking`: the other player has yet to answer. `asked`: this player has yet to answer. */
  stage: 'none' | 'asking' | 'asked' | 'open' = 'none';
  partnerCid = 0;
  own = emptySide();
  other = emptySide();
  /** The outcomes of the latest trades. */
  readonly outcomes: TradeOutcome[] = [];
  /** Whether the partner has changed an offer that it had locked. */
  isRevised = false;
  private wasLocked = false;
  private peakGold = 0;
  /** By TID. */
  private readonly peakCounts = new Map<number, number>();
  private readonly world: WorldModel;

  constructor(world: WorldModel) {
    this.world = world;
  }

  /** The items that this character has put into the trade. */
  offeredBy(cid: number): SeenItem[] {
    return [...this.world.items.values()].filter(
      ({ status, ownerCid }) => status === ItemStatus.offered && ownerCid === cid,
    );
  }

  reduction(): Reduction {
    const removed = [...this.peakCounts].map(([tid, peak]) => ({ tid, count: peak - this.countOffered(tid) }));
    return {
      formerGold: this.other.gold < this.peakGold ? this.peakGold : undefined,
      removed: removed.filter(({ count }) => count > 0),
    };
  }

  /** Call it when a stack has been put on offer. */
  noteOffered({ ownerCid, tid }: SeenItem): void {
    if (ownerCid !== this.partnerCid) return;
    this.peakCounts.set(tid, Math.max(this.peakCounts.get(tid) ?? 0, this.countOffered(tid)));
    this.isRevised ||= this.wasLocked;
  }

  /** The server does not say whom the player has asked. */
  noteAsking(cid: number): void {
    if (this.stage === 'none') this.begin('asking', cid);
  }

  forget(): void {
    this.begin('none', 0);
  }

  apply(fields: FieldsOf<'trade'>): void {
    const { op, cid = 0, otherCid = 0 } = fields;
    if (op === TradeOp.asked || op === TradeOp.opened) {
      if (op === TradeOp.asked) this.begin('asked', cid);
      else this.begin('open', otherCid);
      if (!this.world.characters.has(this.partnerCid))
        this.world.contradict(`trading partner ${this.partnerCid} is not in view`);
    } else if (op === TradeOp.cancel) this.end('cancelled');
    else if (op === TradeOp.decline) this.end('refused');
    else if (this.stage === 'open') this.applyStep(fields);
    else this.world.contradict(`trade op ${op} is outside a trade`);
  }

  private applyStep({ op, money = 0n, result }: FieldsOf<'trade'>): void {
    const isOwn = op === TradeOp.offerGold || op === TradeOp.lock || op === TradeOp.unlock || op === TradeOp.confirm;
    const side = isOwn ? this.own : this.other;
    const goldBefore = this.other.gold;
    if (op === TradeOp.result) this.end(result === TRADE_DONE ? 'done' : 'cancelled');
    else if (op === TradeOp.offerGold || op === TradeOp.otherOfferedGold) side.gold = Number(money);
    else if (op === TradeOp.lock || op === TradeOp.otherLocked) side.isLocked = true;
    else if (op === TradeOp.confirm || op === TradeOp.otherConfirmed) side.isConfirmed = true;
    else if (op === TradeOp.unlock || op === TradeOp.otherUnlocked) {
      side.isLocked = false;
      // Unlocking clears both confirmations, and no packet says so.
      this.own.isConfirmed = false;
      this.other.isConfirmed = false;
    }
    this.isRevised ||= this.wasLocked && this.other.gold !== goldBefore;
    this.wasLocked ||= this.other.isLocked;
    this.peakGold = Math.max(this.peakGold, this.other.gold);
  }

  private countOffered(tid: number): number {
    return this.offeredBy(this.partnerCid).reduce((sum, stack) => sum + (stack.tid === tid ? stack.count : 0), 0);
  }

  private begin(stage: TradeModel['stage'], partnerCid: number): void {
    this.stage = stage;
    this.partnerCid = partnerCid;
    this.own = emptySide();
    this.other = emptySide();
    this.isRevised = false;
    this.wasLocked = false;
    this.peakGold = 0;
    this.peakCounts.clear();
  }

  private end(outcome: TradeOutcome): void {
    this.forget();
    keepLatest(this.outcomes, outcome);
  }
}
