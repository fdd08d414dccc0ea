import { BAG_SLOTS, type StoredItem } from '../../src/messages/characters.ts';
import type { ItemStack } from '../../src/tables/content.ts';

export const NO_SLOT = -1;

/** R-BAG-2: the first stack with room for the whole pile, else the wanted slot if it is free, else the first free one. */
export function slotFor(items: readonly StoredItem[], pile: ItemStack, stackLimit: number, wanted = NO_SLOT): number {
  const taken = new Set<number>();
  let stack = BAG_SLOTS;
  for (const item of items) {
    if (item.worn) continue;
    taken.add(item.slot);
    if (item.tid === pile.tid && item.count + pile.count <= stackLimit) stack = Math.min(stack, item.slot);
  }
  if (stack < BAG_SLOTS) return stack;
  if (wanted >= 0 && wanted < BAG_SLOTS && !taken.has(wanted)) return wanted;
  for (let slot = 0; slot < BAG_SLOTS; slot++) if (!taken.has(slot)) return slot;
  return NO_SLOT;
}

/** `count` of an item, as piles of at most `stackLimit`. */
export function splitIntoPiles(tid: number, count: number, stackLimit: number): ItemStack[] {
  const piles: ItemStack[] = [];
  for (let left = count; left > 0; left -= stackLimit) piles.push({ tid, count: Math.min(left, stackLimit) });
  return piles;
}
