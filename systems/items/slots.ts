import type { Item } from '../../components/inventory.ts';
import { BAG_SLOTS, NO_SLOT, type StoredItem } from '../../src/contracts/characters.ts';
import type { ItemStack } from '../../src/tables/content.ts';

export function itemInSlot<Held extends StoredItem>(items: readonly Held[], slot: number): Held | undefined {
  return items.find((item) => !item.worn && item.slot === slot);
}

export function isFreeSlot(items: readonly StoredItem[], slot: number): boolean {
  return slot >= 0 && slot < BAG_SLOTS && !itemInSlot(items, slot);
}

/** R-BAG-1: the first `count` of them, or as many as there are. */
export function freeSlots(items: readonly StoredItem[], count: number): number[] {
  const taken = new Set<number>();
  for (const item of items) if (!item.worn) taken.add(item.slot);
  const free: number[] = [];
  for (let slot = 0; slot < BAG_SLOTS && free.length < count; slot++) if (!taken.has(slot)) free.push(slot);
  return free;
}

/** The wanted slot if it is free, else the first free one, else `NO_SLOT`. */
export function freeSlot(items: readonly StoredItem[], wanted = NO_SLOT): number {
  return isFreeSlot(items, wanted) ? wanted : (freeSlots(items, 1)[0] ?? NO_SLOT);
}

/** A stack that is on offer takes nothing more (R-TRADE-3). */
export function hasRoomFor(stack: Omit<Item, 'liveId'>, added: ItemStack, stackLimit: number): boolean {
  const isOpen = !stack.worn && stack.tradeSlot === undefined;
  return isOpen && stack.tid === added.tid && stack.count + added.count <= stackLimit;
}

/** R-BAG-2: the first stack with room for the whole amount, else a free slot. */
export function slotFor(items: readonly StoredItem[], added: ItemStack, stackLimit: number, wanted = NO_SLOT): number {
  let stack = BAG_SLOTS;
  for (const item of items) {
    if (hasRoomFor(item, added, stackLimit)) stack = Math.min(stack, item.slot);
  }
  return stack < BAG_SLOTS ? stack : freeSlot(items, wanted);
}

/** The items with every stack added by R-BAG-2, or undefined if one of them finds no room. */
export function withStacks(
  items: readonly StoredItem[],
  stacks: readonly ItemStack[],
  stackLimit: number,
  newItemId: () => string,
): StoredItem[] | undefined {
  const result = [...items];
  for (const added of stacks) {
    const slot = slotFor(result, added, stackLimit);
    if (slot === NO_SLOT) return undefined;
    const stack = itemInSlot(result, slot);
    if (stack) result[result.indexOf(stack)] = { ...stack, count: stack.count + added.count };
    else result.push({ id: newItemId(), ...added, worn: false, slot });
  }
  return result;
}

/** `count` of an item, as stacks of at most `stackLimit`. */
export function splitIntoStacks(tid: number, count: number, stackLimit: number): ItemStack[] {
  const stacks: ItemStack[] = [];
  for (let left = count; left > 0; left -= stackLimit) stacks.push({ tid, count: Math.min(left, stackLimit) });
  return stacks;
}
