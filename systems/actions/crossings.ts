// A player's way from one zone of a cluster to another (R-ZONE).
import { isUnattended, positionOf } from '../../src/engine/entities.ts';
import type { Crossing, World } from '../../src/engine/world.ts';
import type { Carried } from '../../src/messages/crossing.ts';
import { isIn } from '../../src/settings/areas.ts';
import type { Point } from '../../src/tables/content.ts';
import { destinationOf, startTrip } from './motion.ts';

/** R-ZONE-2: a zone keeps a player who is only a little past its border, so that pacing there moves nobody. */
export function isBeyondBorder({ area, settings }: World, x: number, z: number): boolean {
  return area !== undefined && !isIn(area, x, z, settings['cluster.border_margin']);
}

/** The player plays on until the answer comes. A second wish replaces the first, and shares its answer. */
export function askToCross(world: World, player: number, crossing: Crossing): void {
  // A handoff needs a client that is in the world.
  if (isUnattended(world, player)) return;
  const playerId = world.components.Identity.id[player];
  if (!world.crossings.has(player))
    world.reports.push({ kind: 'atBorder', playerId, to: crossing.to ?? positionOf(world, player) });
  world.crossings.set(player, crossing);
}

/** R-ZONE-3. Call it as the player departs. Which party members are out of view is added at the end of that tick. */
export function packUp(world: World, player: number, isTeleport: boolean): Carried {
  const { Allowance, Inventory, Motion } = world.components;
  const isWalking = world.movers.has(player) && !isTeleport;
  // The odometer starts again in the next zone.
  Allowance.used[player] += Motion.odometer[player] - Allowance.settledOdometer[player];
  Allowance.settledOdometer[player] = Motion.odometer[player];
  return {
    fields: world.registry.serialiseHandoff(player, world.now),
    liveIds: Inventory.items[player].map(({ liveId }) => liveId),
    regenerationMs: world.timers.regeneration.dueAt[player] - world.now,
    isTeleport,
    trip: isWalking ? { to: destinationOf(world, player), running: Motion.running[player] === 1 } : undefined,
    farMembers: [],
  };
}

/** For the last save of a player who has left in this tick: where it goes, and with what, if that is another zone. */
export function departureOf(world: World, player: number): { position: Point; carried: Carried } | undefined {
  const { carried, to = positionOf(world, player) } = world.crossings.get(player) ?? {};
  const far = [...(world.components.Social.farMembers[player] ?? [])];
  return (
    carried && { position: to, carried: { ...carried, farMembers: far.map(([id, { shownAt }]) => [id, shownAt]) } }
  );
}

export function unpack(world: World, player: number, carried: Carried): void {
  const { Social } = world.components;
  world.timers.regeneration.set(player, world.now + carried.regenerationMs);
  Social.farMembers[player] =
    Social.party[player] && new Map(carried.farMembers.map(([id, at]) => [id, { shownAt: at, reportedAt: at }]));
  if (carried.trip) startTrip(world, player, carried.trip.to, carried.trip.running);
  if (carried.isTeleport) world.events.toSelf(player, { kind: 'placed', at: positionOf(world, player) });
}
