// Bringing one view up to date. A scan's cost depends on the view's limit, and not on the size of the crowd.

import { takeToken } from '../../src/ecs/token-bucket.ts';
import type { Layer } from '../../src/engine/area-of-interest.ts';
import { distanceBetween, findInGame, isMoving, NOBODY, wake } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { bringIntoView, catchSight, farthestSeen, hasPriority, layerOf, loseSight } from './sight.ts';

/** R-VIEW-7: to take another's place in a full view, a newcomer must be nearer by this factor and then by this distance. */
const SWAP_FACTOR = 1.25;
const SWAP_MARGIN = 300;
/** Each swap is a whole appearance to send, so in a milling crowd a view is renewed only once in this time. */
const TURNOVER_MS = 80_000;
/** After a quiet spell, this share of a view may be swapped at once. */
const SWAP_BURST_SHARE = 0.25;
/** So that a small view follows its player too. */
const MIN_SWAP_RATE = { burst: 16, everyMs: 500 };
const SWAPS_PER_SCAN = 4;
const NONE: readonly number[] = [];

export function scanNonPlayers(world: World, player: number): void {
  scan(world, world.aoi.nonPlayers, player);
  scan(world, world.aoi.groundItems, player);
  if (!world.aoi.nonPlayers.hasRoom(player)) wakeUnseen(world, player);
}

/** A view's limit must not change what monsters do. One search serves neighbours, who are scanned one after another. */
function wakeUnseen(world: World, player: number): void {
  const { lastWaking, nonPlayers, radius } = world.aoi;
  if (lastWaking.tick === world.tick && distanceBetween(world, player, lastWaking.player) < radius / 2) return;
  lastWaking.player = player;
  lastWaking.tick = world.tick;
  const count = nonPlayers.collectAround(player, radius);
  for (let index = 0; index < count; index++) wake(world, nonPlayers.found[index]);
}

/** For a player who has just come. Later, what has priority is brought into its view as it appears. */
export function scanForPriority(world: World, player: number): void {
  const { groundItems, nonPlayers, players, radius } = world.aoi;
  for (const layer of [nonPlayers, groundItems]) {
    if (!players.has(player) || layer.isWhollySeen(world.now)) continue;
    for (const entity of layer.found.subarray(0, layer.collectAround(player, radius)))
      if (hasPriority(world, player, entity)) bringIntoView(world, player, entity);
  }
}

export function scanPlayers(world: World, player: number): void {
  const farMembers = world.components.Social.farMembers[player];
  for (const id of farMembers?.keys() ?? NONE) {
    const member = findInGame(world, id);
    if (bringIntoView(world, player, member)) bringIntoView(world, member, player);
  }
  scan(world, world.aoi.players, player);
}

function scan(world: World, layer: Layer, player: number): void {
  const { filling, players, radius, watchers } = world.aoi;
  const { instance, x, z } = world.components.Position;
  const mark = layer.newMark();
  layer.marks[player] = mark;
  dropDistant(world, layer, player, mark);

  const room = layer.options.limit - layer.seen.length[player];
  const wanted = Math.min(room, layer.options.arrivalsPerScan);
  const count = wanted > 0 ? layer.nearest(x[player], z[player], instance[player], radius, mark, wanted) : 0;
  for (let index = 0; index < count; index++) {
    const entity = layer.found[index];
    catchSight(world, layer, player, entity);
    layer.marks[entity] = mark;
    // R-VIEW-3: one scan updates both players.
    if (layer === players && layer.hasRoom(entity) && !watchers.has(player, entity))
      catchSight(world, layer, entity, player);
  }
  if (count < wanted) return;
  layer.leftOutAt = world.now;
  if (count < room) filling.add(player);
  else swapForNearer(world, layer, player, mark);
}

/** Marks those that stay, so that newcomers can be found without a set. */
function dropDistant(world: World, layer: Layer, player: number, mark: number): void {
  const { found, marks, seen } = layer;
  const { x: xs, z: zs } = world.components.Position;
  const x = xs[player];
  const z = zs[player];
  const leavingSquared = layer.options.leavingRadius ** 2;
  const { items } = seen;
  let distant = 0;
  for (let at = seen.start[player], end = at + seen.length[player]; at < end; at++) {
    const entity = items[at];
    const dx = xs[entity] - x;
    const dz = zs[entity] - z;
    marks[entity] = mark;
    if (dx * dx + dz * dz > leavingSquared) found[distant++] = entity;
  }
  for (let index = 0; index < distant; index++) {
    const entity = found[index];
    loseSight(world, layer, player, entity);
    if (layer === world.aoi.players && world.aoi.watchers.has(player, entity)) loseSight(world, layer, entity, player);
  }
}

function swapForNearer(world: World, layer: Layer, player: number, mark: number): void {
  const { now } = world;
  const { instance, x, z } = world.components.Position;
  const { limit } = layer.options;
  const rate = {
    burst: Math.max(MIN_SWAP_RATE.burst, limit * SWAP_BURST_SHARE),
    everyMs: Math.min(MIN_SWAP_RATE.everyMs, TURNOVER_MS / limit),
  };
  // One search serves several swaps, so wait until that many are allowed.
  const hasTokens = layer.swapsFullAt[player] - now <= (rate.burst - SWAPS_PER_SCAN) * rate.everyMs;
  if (!hasTokens && isMoving(world, player)) return;
  let farthest = farthestSeen(world, layer, player);
  const reach = reachToReplace(world, player, farthest);
  const count = reach > 0 ? layer.nearest(x[player], z[player], instance[player], reach, mark, SWAPS_PER_SCAN) : 0;
  for (let index = 0; index < count; index++) {
    const newcomer = layer.found[index];
    if (distanceBetween(world, player, newcomer) > reachToReplace(world, player, farthest)) continue;
    // Swaps among those who stand still come to an end, so they need no pacing.
    if (isMoving(world, player) || isMoving(world, newcomer)) {
      if (!hasTokens) continue;
      takeToken(layer.swapsFullAt, player, now, rate);
    }
    loseSight(world, layer, player, farthest);
    catchSight(world, layer, player, newcomer);
    if (index + 1 < count) farthest = farthestSeen(world, layer, player);
  }
}

function reachToReplace(world: World, player: number, seen: number): number {
  return seen === NOBODY ? -1 : distanceBetween(world, player, seen) / SWAP_FACTOR - SWAP_MARGIN;
}

/** Updates who sees an entity that has teleported. A player's own scan then finds those whom it has come near. */
export function scanWatchers(world: World, entity: number): void {
  const { players, watchers, radius } = world.aoi;
  const layer = layerOf(world, entity);
  if (!layer.has(entity)) return;
  const mark = players.newMark();
  for (let index = watchers.length[entity] - 1; index >= 0; index--) {
    const player = watchers.at(entity, index);
    players.marks[player] = mark;
    if (distanceBetween(world, player, entity) > layer.options.leavingRadius) loseSight(world, layer, player, entity);
  }
  const count = layer === players ? 0 : players.collectAround(entity, radius);
  for (let index = 0; index < count; index++) {
    const player = players.found[index];
    if (players.marks[player] !== mark && layer.hasRoom(player)) catchSight(world, layer, player, entity);
  }
}

/** For a player who has teleported. Other scans go by distance alone, which is faster. */
export function dropOtherInstances(world: World, player: number): void {
  const { instance } = world.components.Position;
  if (!world.aoi.players.has(player)) return;
  for (const layer of world.aoi.layers)
    for (let index = layer.seen.length[player] - 1; index >= 0; index--) {
      const entity = layer.seen.at(player, index);
      if (instance[entity] !== instance[player]) loseSight(world, layer, player, entity);
    }
}
