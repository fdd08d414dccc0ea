import type { StoredItem } from '../src/contracts/characters.ts';
import { defineComponent, i32, object, time } from '../src/ecs/component.ts';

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

/** Without its stored id, which differs from one start to the next. */
const withoutId = (item: Item): object => ({ ...item, id: undefined });

/** A player's bag and worn items. Items are replaced, never changed, so events can hold them. */
export const Inventory = defineComponent({
  items: object<Item[], readonly StoredItem[]>({
    initial: () => [],
    saved: 'items',
    toSaved: (items) => items.map(({ id, tid, count, worn, slot }) => ({ id, tid, count, worn, slot })),
    // Admission gives each its live id.
    fromSaved: (items) => items.map((item) => ({ liveId: 0, ...item })),
    summarise: (items) => items.map(withoutId),
  }),
  /** While the realm edits the stored gold and items, nothing may change them here. This names that edit. */
  lock: object<string | undefined>({ saved: 'lock', hidden: true }),
  /** The NPC whose shop it last listed, or 0. */
  listedNpcId: i32(),
  /** R-SHOP-6, latest last. */
  sales: object<Sale[]>({
    initial: () => [],
    handedOff: true,
    summarise: (sales) => sales.map(({ item, price }) => ({ ...withoutId(item), price })),
  }),
  /** R-POTION-2 */
  hpPotionAt: time({ saved: 'hpPotion' }),
  mpPotionAt: time({ saved: 'mpPotion' }),
  /** Token buckets, for dropping gold and for listing shops. */
  dropsFullAt: time({ saved: 'goldDrops' }),
  listsFullAt: time({ saved: 'shopLists' }),
});
