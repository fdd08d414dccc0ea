import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { FirstId } from '../../src/messages/characters.ts';
import { GOLD_TID, type ItemStack } from '../../src/tables/content.ts';
import { NO_SLOT, slotFor } from '../formulas/bag.ts';

export const GOLD_CAP = 1_000_000_000;

export function newLiveId(world: World): number {
  return FirstId.ownedItem + (world.counts.liveIds++ % (FirstId.shopEntry - FirstId.ownedItem));
}

/** The one path by which a player gains gold (R-GOLD-1) or an item (R-BAG-2). With no room, nothing changes. */
export function give(world: World, player: number, pile: ItemStack, wantedSlot = NO_SLOT): boolean {
  const { Inventory, Player } = world.components;
  if (pile.tid === GOLD_TID) {
    Player.gold[player] = Math.min(GOLD_CAP, Player.gold[player] + pile.count);
    world.events.toSelf(player, Plain.goldChanged);
    world.unsaved.add(player);
    return true;
  }

  const items = Inventory.items[player];
  const slot = slotFor(items, pile, world.content.items.get(pile.tid)?.stack ?? 1, wantedSlot);
  if (slot === NO_SLOT) return false;
  const joined = items.findIndex((item) => !item.worn && item.slot === slot);
  if (joined >= 0) {
    items[joined] = { ...items[joined], count: items[joined].count + pile.count };
    world.events.toSelf(player, { kind: 'itemChanged', item: items[joined] });
  } else {
    const id = `${world.epoch}-${++world.counts.itemsMade}`;
    const item = { id, tid: pile.tid, count: pile.count, worn: false, slot, liveId: newLiveId(world) };
    items.push(item);
    world.events.toSelf(player, { kind: 'itemAdded', item });
  }
  world.unsaved.add(player);
  return true;
}
