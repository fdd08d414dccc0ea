// R-TRAVEL-2 to R-TRAVEL-5: trips from one portal to another.

import { stepFrom } from '../../src/base/shape.ts';
import { distanceTo, isAlive } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { isOnMap, type Point } from '../../src/tables/content.ts';
import { fareOf, leadsTo, type Portal } from '../../src/tables/portal.ts';
import { takeSocialTurn } from '../social/social-state.ts';
import { raceOf, villageOfPlayer } from '../spawning/homes.ts';
import { BLOCKED, beginTrip, isFighting } from './trips.ts';

export const PORTAL_RANGE = 1_600;
const LANDING_ANGLES = 8;

/** R-TRAVEL-1 */
export function isIgnored(world: World, player: number): boolean {
  return !isAlive(world, player) || isFighting(world, player);
}

export function isInRange(world: World, player: number, { position }: Portal): boolean {
  return distanceTo(world, player, position.x, position.z) <= PORTAL_RANGE;
}

export function destinationsOf(world: World, player: number, start: Portal): Portal[] {
  const bit = 1 << (raceOf(world, player) - 1);
  const admits = ({ isClosed, races }: Portal): boolean => !isClosed && (races === 0 || (races & bit) !== 0);
  return admits(start) ? [...world.content.portals.values()].filter((end) => leadsTo(start, end) && admits(end)) : [];
}

/** R-TRAVEL-4 */
function landingAt({ obstacles, random }: World, { position, minRadius, maxRadius }: Portal): Point | undefined {
  const [radius, heading] = [random.between(minRadius, maxRadius), random.between(0, 360)];
  for (let turn = 0; turn < LANDING_ANGLES; turn++) {
    const { x, z } = stepFrom(position, heading + (turn * 360) / LANDING_ANGLES, radius);
    const place = { x: Math.fround(x), y: position.y, z: Math.fround(z) };
    if (isOnMap(place) && (obstacles?.isOpenAt(place.x, place.z) ?? true)) return place;
  }
  return undefined;
}

/** Returns why it stays, if it does. */
export function travel(world: World, player: number, start: Portal, endName: string): string | undefined {
  const end = destinationsOf(world, player, start).find(({ name }) => name === endName);
  if (!end || !isInRange(world, player, start)) return 'You cannot travel there from here.';
  const fare = fareOf(start, end);
  if (world.components.Player.gold[player] < fare) return `The fare is ${fare} gold, which you do not have.`;
  const to = landingAt(world, end);
  if (!to) return BLOCKED;
  beginTrip(world, player, { by: 'portal', to, fare, endName: end.label, startId: start.id });
  return undefined;
}

/** R-TRAVEL-5. Returns why it stays, if it does. */
export function leaveArena(world: World, player: number, start: Portal): string | undefined {
  if (!start.isArena || !isInRange(world, player, start)) return 'You cannot go back from here.';
  const end = world.content.portals.get(world.components.Traveller.lastPortalId[player] ?? 0);
  const to = end ? landingAt(world, end) : villageOfPlayer(world, player);
  if (!to) return BLOCKED;
  beginTrip(world, player, { by: 'portal', to, fare: 0, endName: end?.label ?? '', startId: undefined });
  return undefined;
}

/** `go` is `travel` or `leaveArena`. Trips are paced, as a free one could otherwise be made in every tick. */
export function requestTrip(
  world: World,
  player: number,
  portalId: number,
  go: (start: Portal) => string | undefined,
): void {
  if (isIgnored(world, player) || world.components.Traveller.waiting.has(player)) return;
  const start = world.content.portals.get(portalId);
  if (!start || !takeSocialTurn(world, player) || go(start) !== undefined)
    world.events.toSelf(player, { kind: 'tripRefused' });
}
