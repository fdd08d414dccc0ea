import type { Item } from '../../components/inventory.ts';
import type { ItemRequest } from '../../src/engine/commands.ts';
import type { World } from '../../src/engine/world.ts';
import { findItem, leaveInPlace } from '../actions/belongings.ts';
import { destroy, moveInBag, split } from './bag.ts';
import { drink } from './drink.ts';
import { equip, unequip } from './equip.ts';

/** Any request about one of the player's own items. One about another item gets no answer. */
export function requestForItem(world: World, player: number, request: ItemRequest): void {
  const item = findItem(world, player, request.itemId);
  if (!item) return;
  if (request.kind === 'useItem') drink(world, player, item);
  else if (!rearrange(world, player, item, request)) leaveInPlace(world, player, item);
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
