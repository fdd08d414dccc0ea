// R-BAG-3 and R-GOLD-2. A function that returns false has changed nothing.
import { UNCLAIMED } from '../../components/ground-drop.ts';
import type { Item } from '../../components/inventory.ts';
import { takeToken } from '../../src/ecs/token-bucket.ts';
import { instanceOf, isAlive, positionOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { GOLD_TID } from '../../src/tables/content.ts';
import { tell } from '../chat/speech.ts';
import { dropGroundItem, GROUND_ITEM_LIFETIME_MS, isGroundFull } from '../loot/ground-items.ts';
import { noteViolation } from '../session/violations.ts';
import { addStack, place, setCount, setGold, stackLimitOf } from './inventory.ts';
import { hasRoomFor, isFreeSlot, itemInSlot } from './slots.ts';

export function moveInBag(world: World, player: number, item: Item, slot: number): boolean {
  const items = world.components.Inventory.items[player];
  if (isFreeSlot(items, slot)) {
    place(world, player, item, { worn: false, slot });
    return true;
  }
  const stack = itemInSlot(items, slot);
  if (!stack || stack === item || !hasRoomFor(stack, item, stackLimitOf(world, item.tid))) return false;
  setCount(world, player, item, 0, { cause: 'merged', other: stack.id });
  setCount(world, player, stack, stack.count + item.count, { cause: 'merged', other: item.id });
  return true;
}

export function split(world: World, player: number, item: Item, count: number, slot: number): boolean {
  const items = world.components.Inventory.items[player];
  if (item.worn || count < 1 || count >= item.count || !isFreeSlot(items, slot)) return false;
  const part = addStack(world, player, { tid: item.tid, count }, slot, { cause: 'split', other: item.id });
  setCount(world, player, item, item.count - count, { cause: 'split', other: part.id });
  return true;
}

export function destroy(world: World, player: number, item: Item): boolean {
  if (item.worn) return false;
  setCount(world, player, item, 0, { cause: 'destroyed' });
  return true;
}

export function requestGoldDrop(world: World, player: number, count: number): void {
  const { Inventory, Player } = world.components;
  if (!isAlive(world, player) || count < 1 || count > Player.gold[player])
    return noteViolation(world, player, 'refused');
  // Without a limit, a few players dropping single coins could use up `limits.ground_items`.
  const burst = world.settings['limits.dropped_piles'];
  const pace = { burst, everyMs: GROUND_ITEM_LIFETIME_MS / burst };
  if (isGroundFull(world) || !takeToken(Inventory.dropsFullAt, player, world.now, pace)) {
    world.limitHits[isGroundFull(world) ? 'ground_items' : 'dropped_piles']++;
    return tell(world, player, 'Too much is lying on the ground. Try again in a moment.');
  }
  setGold(world, player, Player.gold[player] - count, { cause: 'dropped' });
  dropGroundItem(
    world,
    { tid: GOLD_TID, count },
    { instance: instanceOf(world, player), ...positionOf(world, player) },
    UNCLAIMED,
    Player.admission[player].profile,
  );
}
