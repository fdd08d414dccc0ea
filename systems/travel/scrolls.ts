// R-TRAVEL-6

import type { Item } from '../../components/inventory.ts';
import { isAlive, markUnsaved } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import type { Scroll } from '../../src/tables/portal.ts';
import { tell } from '../chat/speech.ts';
import { villageOfPlayer } from '../spawning/homes.ts';
import { beginTrip, IN_COMBAT, isFighting, spendReturn } from './trips.ts';

export function readScroll(world: World, player: number, { liveId }: Item, scroll: Scroll): void {
  if (!isAlive(world, player)) return;
  const needsPeace = scroll.kind === 'village' || scroll.kind === 'roundTrip';
  if (needsPeace && isFighting(world, player)) return tell(world, player, IN_COMBAT);
  const to = scroll.kind === 'place' ? scroll.to : villageOfPlayer(world, player);
  beginTrip(world, player, { by: 'scroll', itemId: liveId, to });
}

export function requestReturn(world: World, player: number): void {
  const to = world.components.Traveller.returnTo[player];
  const mayTry = to && isAlive(world, player);
  if (mayTry && !isFighting(world, player)) return beginTrip(world, player, { by: 'return', to });
  if (mayTry) tell(world, player, IN_COMBAT);
  world.events.toSelf(player, { kind: 'returnFailed' });
}

export function giveUpReturn(world: World, player: number): void {
  if (world.components.Traveller.returnTo[player]) markUnsaved(world, player);
  spendReturn(world, player);
}
