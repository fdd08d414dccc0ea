// A player's way from one zone of a cluster to another (R-ZONE).
import { cooldownColumnsOf } from '../../src/engine/cooldowns.ts';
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

/** Every time that a player waits for, or counts from. Each zone has a clock of its own. */
function deadlinesOf(world: World): Float64Array[] {
  const { Chatter, Player } = world.components;
  return [...Object.values(cooldownColumnsOf(world)), Chatter.mutedUntil, Player.lastFightAt, Player.invincibleUntil];
}

/** R-ZONE-3. Call it as the player departs. Who is far is known only at the end of that tick, and added then. */
export function packUp(world: World, player: number, isTeleport: boolean): Carried {
  const { Allowance, Chatter, Inventory, Motion, Player, Social } = world.components;
  const isWalking = world.movers.has(player) && !isTeleport;
  return {
    liveIds: Inventory.items[player].map(({ liveId }) => liveId),
    deadlinesMs: deadlinesOf(world).map((column) => column[player] - world.now),
    regenerationMs: world.timers.regeneration.dueAt[player] - world.now,
    allowanceUsed: Allowance.used[player] + Motion.odometer[player] - Allowance.settledOdometer[player],
    speedFactor: Player.speedFactor[player],
    blocksWhispers: Chatter.blocksWhispers[player] === 1,
    isTeleport,
    trip: isWalking ? { to: destinationOf(world, player), running: Motion.running[player] === 1 } : undefined,
    party: Social.party[player],
    farMembers: [],
    badge: Social.badge[player],
    blocks: [...(Social.blocks[player] ?? [])],
    refuses: Social.refuses[player],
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
  const { Allowance, Chatter, Social } = world.components;
  for (const [index, column] of deadlinesOf(world).entries()) column[player] = world.now + carried.deadlinesMs[index];
  world.timers.regeneration.set(player, world.now + carried.regenerationMs);
  Allowance.used[player] = carried.allowanceUsed;
  Chatter.blocksWhispers[player] = carried.blocksWhispers ? 1 : 0;
  Social.party[player] = carried.party;
  Social.farMembers[player] =
    carried.party && new Map(carried.farMembers.map(([id, at]) => [id, { shownAt: at, reportedAt: at }]));
  Social.badge[player] = carried.badge;
  Social.blocks[player] = new Map(carried.blocks);
  Social.refuses[player] = carried.refuses;
  if (carried.trip) startTrip(world, player, carried.trip.to, carried.trip.running);
  if (carried.isTeleport) world.events.toSelf(player, { kind: 'placed', at: positionOf(world, player) });
}
