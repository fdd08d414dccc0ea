// The feature's requests and events, for adapters too.

/** A step of a trade between two players. */
export type TradeRequest =
  | { readonly kind: 'ask'; readonly otherId: number }
  | { readonly kind: 'accept' | 'cancel' | 'lock' | 'unlock' | 'confirm' }
  | { readonly kind: 'offerItem' | 'takeBack'; readonly itemId: number }
  /** The whole amount, in place of any before. */
  | { readonly kind: 'offerGold'; readonly gold: number };

/** Those that begin with `other` are the partner's doing. */
export type TradeStep =
  | 'asked'
  | 'refused'
  | 'opened'
  | 'offeredGold'
  | 'otherOfferedGold'
  | 'locked'
  | 'otherLocked'
  | 'unlocked'
  | 'otherUnlocked'
  | 'bothLocked'
  | 'confirmed'
  | 'otherConfirmed'
  | 'done'
  | 'cancelled';

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    trade: { readonly kind: 'trade'; readonly request: TradeRequest };
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    trade: { readonly kind: 'traded'; readonly step: TradeStep; readonly otherId: number; readonly gold: number };
  }
}
