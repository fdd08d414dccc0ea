// Handing a player off from one zone of a cluster to another (R-ZONE).

import type { HandoffState } from '../../src/contracts/handoff.ts';
import { addComponent, hasComponent, isMoving, isUnattended, positionOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { isIn } from '../../src/settings/areas.ts';
import type { Point } from '../../src/tables/content.ts';
import { isLocked } from '../items/inventory.ts';
import { clipMove, destinationOf, startMove } from '../movement/motion.ts';

/** R-ZONE-2: a zone keeps a player a little past its border, so that pacing there causes no handoffs. */
export function isBeyondBorder({ area, settings }: World, x: number, z: number): boolean {
  return area !== undefined && !isIn(area, x, z, settings['cluster.border_margin']);
}

/** The player plays on until the answer comes. A new request replaces the pending one, and both get the same answer. */
export function requestHandoff(
  world: World,
  player: number,
  { to, resurrects }: { to?: Point; resurrects?: boolean },
): void {
  // A handoff needs a client that is in the world, and that has been shown the items which the store holds.
  if (isUnattended(world, player) || isLocked(world, player)) return;
  const { Handoff, Identity } = world.components;
  if (!hasComponent(world, player, 'Handoff'))
    world.reports.push({ kind: 'atBorder', playerId: Identity.id[player], to: to ?? positionOf(world, player) });
  addComponent(world, player, 'Handoff');
  Handoff.to[player] = to;
  Handoff.resurrects[player] = resurrects ? 1 : 0;
}

/** R-ZONE-3. Call it as the player departs. Which party members are out of view is added at the end of that tick. */
export function serialiseHandoff(world: World, player: number, isTeleport: boolean): HandoffState {
  const { Allowance, Inventory, Motion } = world.components;
  const isWalking = isMoving(world, player) && !isTeleport;
  // The odometer starts again in the next zone.
  Allowance.used[player] += Motion.odometer[player] - Allowance.settledOdometer[player];
  Allowance.settledOdometer[player] = Motion.odometer[player];
  return {
    fields: world.registry.serialiseHandoff(player, world.now),
    liveIds: Inventory.items[player].map(({ liveId }) => liveId),
    isTeleport,
    move: isWalking ? { to: destinationOf(world, player), running: Motion.running[player] === 1 } : undefined,
    farMembers: [],
  };
}

/** For the last save of a player who has left in this tick: where it goes, and with what, if that is another zone. */
export function departureOf(world: World, player: number): { position: Point; handoff: HandoffState } | undefined {
  const { Handoff } = world.components;
  const [handoff, to] = [Handoff.state[player], Handoff.to[player] ?? positionOf(world, player)];
  const far = [...(world.components.Social.farMembers[player] ?? [])];
  return (
    handoff && { position: to, handoff: { ...handoff, farMembers: far.map(([id, { shownAt }]) => [id, shownAt]) } }
  );
}

export function applyHandoff(world: World, player: number, handoff: HandoffState): void {
  const { Social } = world.components;
  Social.farMembers[player] =
    Social.party[player] && new Map(handoff.farMembers.map(([id, at]) => [id, { shownAt: at, reportedAt: at }]));
  if (handoff.move) startMove(world, player, clipMove(world, player, handoff.move.to), handoff.move.running);
  if (handoff.isTeleport) world.events.toSelf(player, { kind: 'placed', at: positionOf(world, player) });
}
