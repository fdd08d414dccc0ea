import type { StoredItem } from '../src/messages/characters.ts';
import { objectColumn } from './object-column.ts';

export interface Item extends StoredItem {
  /** The id that clients know it by, until its owner logs out. */
  readonly liveId: number;
  /** Its place in the trade window, while it is on offer. It keeps its bag slot meanwhile, and nothing may change it. */
  readonly tradeSlot?: number;
}

export interface Sale {
  readonly item: Item;
  readonly price: number;
}

/** A player's bag and worn items. Items are replaced, never changed, so events can hold them. */
export interface Inventory {
  readonly items: Item[][];
  /** The NPC whose shop it last listed, or 0. */
  readonly listedNpcId: Int32Array;
  /** R-SHOP-6, latest last. */
  readonly sales: Sale[][];
  /** R-POTION-2 */
  readonly hpPotionAt: Float64Array;
  readonly mpPotionAt: Float64Array;
  /** Token buckets, for dropping gold and for listing shops. */
  readonly dropsFullAt: Float64Array;
  readonly listsFullAt: Float64Array;
}

export function createInventory(capacity: number): Inventory {
  return {
    items: objectColumn(capacity),
    listedNpcId: new Int32Array(capacity),
    sales: objectColumn(capacity),
    hpPotionAt: new Float64Array(capacity),
    mpPotionAt: new Float64Array(capacity),
    dropsFullAt: new Float64Array(capacity),
    listsFullAt: new Float64Array(capacity),
  };
}
