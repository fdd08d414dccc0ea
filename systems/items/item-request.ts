import type { Item } from '../../components/inventory.ts';
import type { World } from '../../src/engine/world.ts';
import { noteViolation } from '../session/violations.ts';
import { readScroll } from '../travel/scrolls.ts';
import { destroy, moveInBag, split } from './bag.ts';
import { drink } from './drink.ts';
import { equip, unequip } from './equip.ts';
import { findItem, leaveInPlace } from './inventory.ts';
import type { ItemRequest } from './messages.ts';

/** Any request about one of the player's own items. One about another item gets no answer. */
export function requestForItem(world: World, player: number, request: ItemRequest): void {
  const item = findItem(world, player, request.itemId);
  const isFree = item && item.tradeSlot === undefined;
  if (isFree && request.kind === 'useItem') {
    const scroll = world.content.items.get(item.tid)?.scroll;
    return scroll ? readScroll(world, player, item, scroll) : drink(world, player, item);
  }
  if (isFree && rearrange(world, player, item, request)) return;
  if (item) leaveInPlace(world, player, item);
  noteViolation(world, player, 'refused');
}

function rearrange(world: World, player: number, item: Item, request: ItemRequest): boolean {
  switch (request.kind) {
    case 'moveItem':
      return (item.worn ? unequip : moveInBag)(world, player, item, request.slot);
    case 'splitItem':
      return split(world, player, item, request.count, request.slot);
    case 'equip':
      return equip(world, player, item);
    case 'destroyItem':
      return destroy(world, player, item);
    default:
      // No rule lets an item be dropped.
      return false;
  }
}
