// The only code that changes a player's gold and items, but for `lock.ts`. Each change tells the player, and joins the
// ledger and the next checkpoint.

import type { Item } from '../../components/inventory.ts';
import { FirstId, GOLD_CAP, NO_SLOT } from '../../src/contracts/characters.ts';
import type { LedgerReason } from '../../src/contracts/ledger.ts';
import { markUnsaved } from '../../src/engine/entities.ts';
import type { GameEvent } from '../../src/engine/events.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { GOLD_TID, type ItemStack } from '../../src/tables/content.ts';
import { itemInSlot, slotFor } from './slots.ts';

export const BAGS_FULL = 'Your bags are full.';

/** Check it before any change: one that is made meanwhile would be lost. */
export const isLocked = (world: World, player: number): boolean =>
  world.components.Inventory.lock[player] !== undefined;

export function newLiveId(world: World): number {
  return FirstId.ownedItem + (world.counts.liveIds++ % (FirstId.shopEntry - FirstId.ownedItem));
}

export function findItem(world: World, player: number, liveId: number): Item | undefined {
  return world.components.Inventory.items[player].find((item) => item.liveId === liveId);
}

/** An item that has gone from the tables stacks with nothing. */
export function stackLimitOf(world: World, tid: number): number {
  return world.content.items.get(tid)?.stack ?? 1;
}

/** `event` tells the player. */
export function setGold(
  world: World,
  player: number,
  gold: number,
  why: LedgerReason,
  event: GameEvent = Plain.goldChanged,
): void {
  // The 32-bit column would overflow silently.
  if (!Number.isInteger(gold) || gold < 0 || gold > GOLD_CAP) throw new RangeError(`no player can hold ${gold} gold`);
  noteLedgerChange(world, player, { tid: GOLD_TID, count: world.components.Player.gold[player] }, gold, why);
  world.components.Player.gold[player] = gold;
  world.events.toSelf(player, event);
}

/** Gold (R-GOLD-1) or an item (R-BAG-2), from loot, a shop or a GM. With no room, nothing changes. */
export function give(world: World, player: number, added: ItemStack, why: LedgerReason, wantedSlot = NO_SLOT): boolean {
  const { Inventory, Player } = world.components;
  if (isLocked(world, player)) return false;
  if (added.tid === GOLD_TID) {
    const total = Player.gold[player] + added.count;
    if (total <= GOLD_CAP) setGold(world, player, total, why);
    return total <= GOLD_CAP;
  }
  const items = Inventory.items[player];
  const slot = slotFor(items, added, stackLimitOf(world, added.tid), wantedSlot);
  if (slot === NO_SLOT) return false;
  const stack = itemInSlot(items, slot);
  if (stack) setCount(world, player, stack, stack.count + added.count, why);
  else addStack(world, player, added, slot, why);
  return true;
}

/** The slot must be free. */
export function addStack(
  world: World,
  player: number,
  { tid, count }: ItemStack,
  slot: number,
  why: LedgerReason,
): Item {
  const id = `${world.epoch}-${++world.counts.itemsMade}`;
  return takeStack(world, player, { id, tid, count, worn: false, slot, liveId: newLiveId(world) }, why);
}

/** Adds a stack that no other player holds. Its slot must be free. */
export function takeStack(world: World, player: number, item: Item, why: LedgerReason): Item {
  world.components.Inventory.items[player].push(item);
  world.events.toSelf(player, { kind: 'itemAdded', item });
  noteLedgerChange(world, player, { ...item, count: 0 }, item.count, why);
  return item;
}

/** A count of 0 removes the item. */
export function setCount(world: World, player: number, item: Item, count: number, why: LedgerReason): void {
  const items = world.components.Inventory.items[player];
  const changed = { ...item, count };
  if (count > 0) items[items.indexOf(item)] = changed;
  else items.splice(items.indexOf(item), 1);
  world.events.toSelf(player, { kind: count > 0 ? 'itemChanged' : 'itemRemoved', item: changed });
  noteLedgerChange(world, player, item, count, why);
}

export function noteLedgerChange(
  world: World,
  player: number,
  before: ItemStack & { id?: string },
  left: number,
  why: LedgerReason,
): void {
  const { id: characterId, name: character } = world.components.Player.admission[player].profile;
  const change = left - before.count;
  const entry = { characterId, character, tid: before.tid, item: before.id, change, left, ...why };
  if (change !== 0) world.bus.emit({ kind: 'inventoryChanged', player, entry });
  markUnsaved(world, player);
}

/** Puts an item in a bag slot or on a body part. Onlookers know only what is worn. */
export function place(world: World, player: number, item: Item, where: Pick<Item, 'worn' | 'slot'>): void {
  const items = world.components.Inventory.items[player];
  const placed = { ...item, ...where };
  items[items.indexOf(item)] = placed;
  world.events.toSelf(player, { kind: 'itemPlaced', item: placed });
  if (item.worn) world.events.toWatchers(player, { kind: 'itemRemoved', item });
  if (placed.worn) world.events.toWatchers(player, { kind: 'itemAdded', item: placed });
  markUnsaved(world, player);
}

/** Puts a bag item on offer or, with no slot, takes it back. It stays its owner's, so there is nothing to save. */
export function setOnOffer(world: World, player: number, item: Item, tradeSlot: number | undefined): Item {
  const items = world.components.Inventory.items[player];
  const changed = { ...item, tradeSlot };
  items[items.indexOf(item)] = changed;
  world.events.toSelf(player, { kind: 'itemPlaced', item: changed });
  return changed;
}

/** Answers a refused request about an item, so that a client that has already moved it puts it back. */
export function leaveInPlace(world: World, player: number, item: Item): void {
  world.events.toSelf(player, { kind: 'itemPlaced', item });
}
