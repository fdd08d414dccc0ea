import { defineComponent, denseSet, object } from '../src/ecs/component.ts';

/** One player's half of a trade. Its items are those with a `tradeSlot`. Nothing changes hands before the end. */
export interface TradeSide {
  /** The partner's entity id. It cannot go stale, as a trade ends before either player leaves. */
  readonly partner: number;
  stage: 'asking' | 'asked' | 'open';
  /** When an unanswered invitation to trade expires. */
  readonly answerBy: number;
  gold: number;
  isLocked: boolean;
  isConfirmed: boolean;
  wasLocked: boolean;
  /** When it last changed an offer that it had locked before. */
  revisedAt: number;
}

export const Trader = defineComponent({
  /** Those with a side. */
  traders: denseSet(),
  side: object<TradeSide | undefined>(),
});
