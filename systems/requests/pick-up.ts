import { distanceBetween, findEntity, isAlive, NOBODY, retire } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Why } from '../../src/messages/ledger.ts';
import { GOLD_TID } from '../../src/tables/content.ts';
import { BAGS_FULL, give } from '../actions/belongings.ts';
import { noteSlip } from '../actions/slips.ts';
import { tell } from '../actions/speech.ts';

const PICK_UP_RANGE = 2_000;

/** R-PICK. Checking, storing and removing are one step, so only one player can ever get a pile. */
export function requestPickUp(world: World, player: number, pileId: number): void {
  const { GroundDrop, Identity } = world.components;
  const pile = findEntity(world, pileId, 'GroundDrop');
  const tid = pile === NOBODY ? 0 : Identity.tid[pile];
  const count = pile === NOBODY ? 0 : GroundDrop.count[pile];
  const isAllowed = pile !== NOBODY && mayTake(world, player, pile);
  const taken = isAllowed && give(world, player, { tid, count }, originOf(world, pile));
  world.events.toSelf(player, { kind: 'pickUpAnswered', taken, pileId, tid, count });
  if (isAllowed && !taken) tell(world, player, tid === GOLD_TID ? 'You cannot hold that much more gold.' : BAGS_FULL);
  if (taken) retire(world, pile);
  else noteSlip(world, player, 'refused');
}

function originOf(world: World, pile: number): Why {
  const dropper = world.components.GroundDrop.dropper[pile];
  return dropper ? { cause: 'picked-up', other: dropper.name, otherId: dropper.id } : { cause: 'looted' };
}

function mayTake(world: World, player: number, pile: number): boolean {
  const { GroundDrop, Identity } = world.components;
  const id = Identity.id[player];
  const isEntitled =
    GroundDrop.ownerId[pile] === id ||
    GroundDrop.sharedWith[pile]?.includes(id) ||
    world.now >= GroundDrop.freeAt[pile];
  return isEntitled && isAlive(world, player) && distanceBetween(world, player, pile) <= PICK_UP_RANGE;
}
