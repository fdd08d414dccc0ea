// R-EQUIP-1 and R-EQUIP-2. A function that returns false has changed nothing.

import type { Item } from '../../components/inventory.ts';
import { NO_SLOT } from '../../src/contracts/characters.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { tell } from '../chat/speech.ts';
import { recomputeAndShowStats, recomputeStats } from '../stats/stats.ts';
import { displacedBy, mayWear, partFor } from './equipment.ts';
import { BAGS_FULL, place } from './inventory.ts';
import { freeSlot, freeSlots } from './slots.ts';

export function equip(world: World, player: number, item: Item): boolean {
  const { Identity, Inventory, Stats } = world.components;
  const template = world.content.items.get(item.tid);
  const wearer = world.content.characters.get(Identity.tid[player]);
  if (item.worn || !template || !wearer || !mayWear(template, wearer, Stats.level[player])) return false;

  const items = Inventory.items[player];
  const part = partFor(items, template);
  const displaced = displacedBy(world.content, items, template);
  // The new item's own bag slot is used last, because the client is told of removed gear while that slot still looks full.
  const slots = [...freeSlots(items, displaced.length), item.slot];
  if (slots.length < displaced.length) return refuseForRoom(world, player);

  for (const [index, worn] of displaced.entries()) place(world, player, worn, { worn: false, slot: slots[index] });
  place(world, player, item, { worn: true, slot: part });
  applyGear(world, player);
  return true;
}

export function unequip(world: World, player: number, item: Item, wantedSlot: number): boolean {
  const slot = freeSlot(world.components.Inventory.items[player], wantedSlot);
  if (slot === NO_SLOT) return refuseForRoom(world, player);
  place(world, player, item, { worn: false, slot });
  applyGear(world, player);
  return true;
}

function refuseForRoom(world: World, player: number): false {
  tell(world, player, BAGS_FULL);
  return false;
}

/** Onlookers need the new stats only for the health bar, unless a passive has started or stopped with the weapon. */
export function applyGear(world: World, player: number): void {
  world.components.Player.statsVersion[player]++;
  if (world.components.Skills.known[player].length > 0) return recomputeAndShowStats(world, player);
  if (recomputeStats(world, player).includes('maxHp')) world.events.toAll(player, Plain.statsChanged);
  else world.events.toSelf(player, Plain.statsChanged);
}
