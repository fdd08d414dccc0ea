import type { StoredItem } from '../src/messages/characters.ts';
import { objectColumn } from './object-column.ts';

export interface Item extends StoredItem {
  /** The id that clients know it by, until its owner logs out. */
  readonly liveId: number;
}

/** A player's bag and worn items. Items are replaced, never changed, so events can hold them. */
export interface Inventory {
  readonly items: Item[][];
}

export function createInventory(capacity: number): Inventory {
  return {
    items: objectColumn(capacity),
  };
}
