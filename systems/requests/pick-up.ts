import { Kind } from '../../components/identity.ts';
import { distanceBetween, findEntity, isAlive, NOBODY, retire } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { give } from '../actions/belongings.ts';

const PICK_UP_RANGE = 2_000;

/** R-PICK. Checking, storing and removing are one step, so only one player can ever get a pile. */
export function requestPickUp(world: World, player: number, pileId: number): void {
  const { GroundDrop, Identity } = world.components;
  const pile = findEntity(world, pileId, Kind.drop);
  const tid = pile === NOBODY ? 0 : Identity.tid[pile];
  const count = pile === NOBODY ? 0 : GroundDrop.count[pile];
  const taken = pile !== NOBODY && mayTake(world, player, pile) && give(world, player, { tid, count });
  world.events.toSelf(player, { kind: 'pickUpAnswered', taken, pileId, tid, count });
  if (taken) retire(world, pile);
}

function mayTake(world: World, player: number, pile: number): boolean {
  const { GroundDrop, Identity } = world.components;
  const isEntitled = GroundDrop.ownerId[pile] === Identity.id[player] || world.now >= GroundDrop.freeAt[pile];
  return isEntitled && isAlive(world, player) && distanceBetween(world, player, pile) <= PICK_UP_RANGE;
}
