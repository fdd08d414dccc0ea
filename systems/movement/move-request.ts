import { distanceTo, isAlive, obstaclesOf, positionOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { isOnMap, type Point } from '../../src/tables/content.ts';
import { stopAttack } from '../combat/attacks.ts';
import { noteViolation } from '../session/violations.ts';
import type { MoveRequest } from './messages.ts';
import { clipMove, destinationOf, isHeld, standAt, startMove, unitsPerSecond } from './motion.ts';
import { currentMove, takeAnnouncement } from './move-announcements.ts';

/** R-MOVE-2 to R-MOVE-5, and R-MOVE-7. */
export function requestMove(world: World, player: number, request: MoveRequest): void {
  const { named, destination, running, echo } = request;
  if (!isAlive(world, player)) return;
  const isForAnother = named !== undefined && named !== world.components.Identity.id[player];
  if (isForAnother || (request.claim && !isOnMap(request.claim)) || (destination && !isOnMap(destination)))
    return noteViolation(world, player, 'refused');
  // The client may have set off already, so it is told what its character really does.
  if (isHeld(world, player)) return world.events.toSelf(player, currentMove(world, player, undefined));
  stopAttack(world, player);
  world.components.Traveller.approaching.delete(player);

  const trusted = world.settings['movement.trust_client'];
  const claim = request.claim ?? (trusted ? destinationOf(world, player) : undefined);
  const believed =
    claim !== undefined &&
    isWithinWalls(world, player, claim, trusted) &&
    (trusted || payForClaim(world, player, claim));
  const corrected = claim !== undefined && !believed;
  const from = believed ? claim : positionOf(world, player);

  // Only a trusted position claim can jump this far. It counts as a teleport, so the view is scanned at once (R-VIEW-5).
  if (distanceTo(world, player, from.x, from.z) > unitsPerSecond(world, player, true)) world.aoi.toRescan.push(player);
  standAt(world, player, from);
  if (corrected) {
    world.events.toSelf(player, { kind: 'placed', at: from });
    noteViolation(world, player, 'corrected');
  }

  const isAnnounced = takeAnnouncement(world, player, echo);
  if (!destination) {
    if (isAnnounced) world.events.toWatchers(player, { kind: 'halted', at: from, echo });
    return;
  }
  const to = clipMove(world, player, destination);
  startMove(world, player, to, running);
  const event = { kind: 'moved', from, to, running, echo } as const;
  // A correction stops the client, so it must be told that its move goes ahead. It may not know of an obstacle either.
  if (corrected || to !== destination) world.events.toSelf(player, event);
  if (isAnnounced) world.events.toWatchers(player, event);
}

/** R-TERRAIN-2. A client that is a little ahead may have turned a corner. */
function isWithinWalls(world: World, player: number, claim: Point, mayJump: boolean): boolean {
  const obstacles = obstaclesOf(world, player);
  if (!obstacles) return true;
  const [from, x, z] = [positionOf(world, player), Math.fround(claim.x), Math.fround(claim.z)];
  if (mayJump) return obstacles.isOpenAt(x, z);
  const isClearBy = (cornerX: number, cornerZ: number): boolean =>
    obstacles.isClear(from.x, from.z, cornerX, cornerZ) && obstacles.isClear(cornerX, cornerZ, x, z);
  const isNear = distanceTo(world, player, x, z) <= unitsPerSecond(world, player, true);
  return isNear && (isClearBy(x, z) || isClearBy(x, from.z) || isClearBy(from.x, z));
}

/**
 * The allowance holds one second's run, and refills with the running that the player does not do.
 *
 * A claim always uses at least its own jump. But ground that it takes back from the current move cancels what
 * earlier claims used, so that jitter, which errs both ways, does not drain an honest client that never stops.
 */
function payForClaim(world: World, player: number, claim: Point): boolean {
  const { Allowance, Motion } = world.components;
  const secondsRun = unitsPerSecond(world, player, true);
  const usedBefore = allowanceUsed(world, player);
  const { takenBack, added } = splitJump(world, player, claim);
  const used = Math.max(usedBefore + added - takenBack, distanceTo(world, player, claim.x, claim.z));
  if (used > secondsRun) return false;

  Allowance.used[player] = used;
  Allowance.settledAt[player] = world.now;
  Allowance.settledOdometer[player] = Motion.odometer[player];
  return true;
}

function allowanceUsed(world: World, player: number): number {
  const { Allowance, Motion } = world.components;
  const couldHaveRun = (unitsPerSecond(world, player, true) * (world.now - Allowance.settledAt[player])) / 1_000;
  const ran = Motion.odometer[player] - Allowance.settledOdometer[player];
  return Math.max(0, Allowance.used[player] - (couldHaveRun - ran));
}

/** For a player who is leaving: turns what it has used into the time that would refill it, which is saved as a cooldown. */
export function settleAllowance(world: World, player: number): void {
  const refillMs = (1_000 * allowanceUsed(world, player)) / unitsPerSecond(world, player, true);
  world.components.Allowance.settledAt[player] = world.now + (refillMs || 0);
}

/** The way to a claim: back along the move so far to its nearest point, and on from there. */
function splitJump(world: World, player: number, claim: Point): { takenBack: number; added: number } {
  const { Motion, Position } = world.components;
  const tripX = Position.x[player] - Motion.fromX[player];
  const tripZ = Position.z[player] - Motion.fromZ[player];
  const claimX = claim.x - Motion.fromX[player];
  const claimZ = claim.z - Motion.fromZ[player];
  const length = Math.hypot(tripX, tripZ);
  const share = length === 0 ? 1 : Math.min(1, Math.max(0, (claimX * tripX + claimZ * tripZ) / length ** 2));
  return { takenBack: length * (1 - share), added: Math.hypot(claimX - tripX * share, claimZ - tripZ * share) };
}
