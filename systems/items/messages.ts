// The feature's requests and events, for adapters too.
import type { Item } from '../../components/inventory.ts';

/** `npcId` may be left out, because the shop is the one last listed. */
export interface ShopRequest {
  readonly npcId?: number;
  readonly itemId: number;
}

export interface BuyRequest extends ShopRequest {
  readonly kind: 'buy';
  /** 0 for the entry's own count. */
  readonly count: number;
  readonly slot: number;
}

export type ItemRequest =
  | { readonly kind: 'moveItem'; readonly itemId: number; readonly slot: number }
  | { readonly kind: 'splitItem'; readonly itemId: number; readonly count: number; readonly slot: number }
  | { readonly kind: 'equip' | 'useItem' | 'destroyItem' | 'dropItem'; readonly itemId: number };

export type ShopOutcome = 'bought' | 'sold' | 'unknownItem' | 'badCount' | 'notEnoughGold' | 'tooMuchGold' | 'noRoom';

export interface ShopEntry {
  readonly id: number;
  readonly tid: number;
  readonly count: number;
  /** For one. */
  readonly price: number;
}

interface ShopStock {
  readonly npcId: number;
  readonly entries: readonly ShopEntry[];
}

declare module '../../src/engine/commands.ts' {
  interface RequestsByFeature {
    items:
      | { readonly kind: 'dropGold'; readonly count: number }
      | ItemRequest
      | { readonly kind: 'talk' | 'listShop'; readonly npcId: number }
      | BuyRequest
      | (ShopRequest & { readonly kind: 'sell' });
  }
}

declare module '../../src/engine/events.ts' {
  interface EventsByFeature {
    items: /** `itemChanged` has a new count. `itemPlaced` says where it is, after a move or a refused one. */
      | { readonly kind: 'itemAdded' | 'itemChanged' | 'itemPlaced' | 'itemRemoved'; readonly item: Item }
      | { readonly kind: 'itemUsed'; readonly tid: number; readonly cooldownMs: number }
      | { readonly kind: 'dialogGranted'; readonly npcId: number }
      | ({ readonly kind: 'shopListed' } & ShopStock)
      | ({ readonly kind: 'shopClosed' } & ShopStock)
      | { readonly kind: 'shopAnswered'; readonly trade: 'buy' | 'sell'; readonly outcome: ShopOutcome };
  }
}
