import type { LedgerReason } from '../../src/contracts/ledger.ts';
import { distanceBetween, findEntity, isAlive, NOBODY, retire } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { GOLD_TID } from '../../src/tables/content.ts';
import { tell } from '../chat/speech.ts';
import { Shortfall } from '../items/exchange.ts';
import { give } from '../items/inventory.ts';
import { noteViolation } from '../session/violations.ts';

const PICK_UP_RANGE = 2_000;

/** R-PICK. Checking, storing and removing are one step, so only one player can ever get a ground item. */
export function requestPickUp(world: World, player: number, groundItemId: number): void {
  const { GroundDrop, Identity } = world.components;
  const groundItem = findEntity(world, groundItemId, 'GroundDrop');
  const tid = groundItem === NOBODY ? 0 : Identity.tid[groundItem];
  const count = groundItem === NOBODY ? 0 : GroundDrop.count[groundItem];
  const isAllowed = groundItem !== NOBODY && mayTake(world, player, groundItem);
  const taken = isAllowed && give(world, player, { tid, count }, originOf(world, groundItem));
  world.events.toSelf(player, { kind: 'pickUpAnswered', taken, groundItemId, tid, count });
  if (isAllowed && !taken) tell(world, player, tid === GOLD_TID ? Shortfall.tooMuchGold : Shortfall.noRoom);
  if (taken && !GroundDrop.dropper[groundItem]) world.bus.emit({ kind: 'looted', player, tid, count });
  if (taken) retire(world, groundItem);
  else noteViolation(world, player, 'refused');
}

function originOf(world: World, groundItem: number): LedgerReason {
  const dropper = world.components.GroundDrop.dropper[groundItem];
  return dropper ? { cause: 'picked-up', other: dropper.name, otherId: dropper.id } : { cause: 'looted' };
}

function mayTake(world: World, player: number, groundItem: number): boolean {
  const { GroundDrop, Identity } = world.components;
  const id = Identity.id[player];
  const isEntitled =
    GroundDrop.ownerId[groundItem] === id ||
    GroundDrop.sharedWith[groundItem]?.includes(id) ||
    world.now >= GroundDrop.freeAt[groundItem];
  return isEntitled && isAlive(world, player) && distanceBetween(world, player, groundItem) <= PICK_UP_RANGE;
}
