import { defineComponent, denseSet, object } from '../src/ecs/component.ts';

/** One player's half of a trade. Its items are those with a `tradeSlot`. Nothing changes hands before the end. */
export interface TradeSide {
  /** An entity. Both halves end together, before either player leaves. */
  readonly partner: number;
  stage: 'asking' | 'asked' | 'open';
  /** When the question lapses. */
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
