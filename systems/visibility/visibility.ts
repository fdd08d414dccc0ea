import { Presence } from '../../components/player.ts';
import { distanceBetween, isPlayer, nameOf, resolve, wake } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { standDown } from '../combat/attacks.ts';
import { showSocialState } from '../social/notifications.ts';
import { loseLeaver, losePlayer, meetPlayer } from '../social/parties.ts';
import { rebuildViews } from './rebuild.ts';
import { giveTurn, playersDue } from './scan-turns.ts';

/** R-VIEW-2: a non-player leaves view at this multiple of the radius at which it enters. */
const LEAVING_FACTOR = 1.2;

/** Keeps each player's view equal to what is near it, and tells it what came and went. */
export const visibility: System = {
  name: 'visibility',
  run(world) {
    const { toEnter, toHide, toRescan, toShow } = world.aoi;
    for (const entity of toHide) hide(world, entity);
    for (const entity of toRescan) rescan(world, entity);
    for (const nonPlayer of toShow) show(world, nonPlayer);
    for (const player of toEnter) enter(world, player);
    for (const queue of [toHide, toRescan, toShow, toEnter]) queue.length = 0;

    const due = playersDue(world);
    for (const player of due) rescan(world, player | 0);
    if (world.aoi.toRebuild.size + world.aoi.reloading.size > 0) rebuildViews(world);
    return due.length;
  },
};

function enter(world: World, player: number): void {
  const { admission, presence } = world.components.Player;
  if (presence[player] !== Presence.entering) return;
  presence[player] = Presence.inGame;
  world.aoi.players.put(player);
  giveTurn(world, player);
  world.names.add(nameOf(world, player), player);
  if (admission[player].handoff) arrive(world, player);
  else enterAfresh(world, player);
  world.bus.emit({ kind: 'entered', player });
}

function enterAfresh(world: World, player: number): void {
  world.events.toSelf(player, Plain.entering);
  scanNonPlayers(world, player);
  world.events.toSelf(player, Plain.inGame);
  showSocialState(world, player);
  scanPlayers(world, player);
  world.events.toSelf(player, Plain.entered);
}

/** Enters a player who was handed off. The last zone has emptied its view. */
function arrive(world: World, player: number): void {
  if (world.components.Social.party[player]) world.components.Social.partyMembers.add(player);
  rescan(world, player);
}

/** Tells a player who is being handed off to forget all that it sees. */
function emptyView(world: World, player: number): void {
  for (const nonPlayer of world.aoi.nonPlayersSeen.of(player)) world.events.toPlayer(player, nonPlayer, Plain.vanished);
  for (const other of world.aoi.watchers.of(player)) losePlayer(world, player, other);
}

function show(world: World, nonPlayer: number): void {
  const { players, nonPlayers, nonPlayersSeen, watchers, radius } = world.aoi;
  const { x, z } = world.components.Position;
  nonPlayers.put(nonPlayer);
  const count = players.collect(x[nonPlayer], z[nonPlayer], radius);
  for (let index = 0; index < count; index++) {
    watchers.add(nonPlayer, players.found[index]);
    nonPlayersSeen.add(players.found[index], nonPlayer);
  }
  if (count > 0) wake(world, nonPlayer);
  world.events.toWatchers(nonPlayer, Plain.appeared);
}

function hide(world: World, entity: number): void {
  const { players, nonPlayers, nonPlayersSeen, watchers } = world.aoi;
  if (world.components.Handoff.state[entity]) emptyView(world, entity);
  if (isPlayer(world, entity)) loseLeaver(world, entity);
  else world.events.toWatchers(entity, Plain.vanished);
  const watchersSee = isPlayer(world, entity) ? watchers : nonPlayersSeen;
  for (let index = watchers.length[entity] - 1; index >= 0; index--) {
    watchersSee.delete(watchers.at(entity, index), entity);
    watchers.deleteAt(entity, index);
  }
  for (let index = nonPlayersSeen.length[entity] - 1; index >= 0; index--) {
    watchers.delete(nonPlayersSeen.at(entity, index), entity);
    nonPlayersSeen.deleteAt(entity, index);
  }
  players.delete(entity);
  nonPlayers.delete(entity);
}

function rescan(world: World, entity: number): void {
  if (world.aoi.players.has(entity)) {
    scanNonPlayers(world, entity);
    scanPlayers(world, entity);
  } else if (world.aoi.nonPlayers.has(entity)) {
    scanWatchers(world, entity);
  }
}

/** A player's view of monsters, NPCs and ground items. */
function scanNonPlayers(world: World, player: number): void {
  const { stamps, nonPlayers, nonPlayersSeen, radius } = world.aoi;
  const { x: xs, z: zs } = world.components.Position;
  const x = xs[player];
  const z = zs[player];
  const stamp = world.aoi.newStamp();
  const leavingSquared = (radius * LEAVING_FACTOR) ** 2;

  const { items } = nonPlayersSeen;
  const start = nonPlayersSeen.start[player];
  for (let index = nonPlayersSeen.length[player] - 1; index >= 0; index--) {
    const nonPlayer = items[start + index];
    const dx = xs[nonPlayer] - x;
    const dz = zs[nonPlayer] - z;
    if (dx * dx + dz * dz > leavingSquared) loseSight(world, player, nonPlayer);
    else stamps[nonPlayer] = stamp;
  }

  const { found } = nonPlayers;
  const count = nonPlayers.collect(x, z, radius);
  for (let index = 0; index < count; index++) {
    if (stamps[found[index]] !== stamp) catchSight(world, player, found[index]);
  }
}

/** R-VIEW-3: one scan updates both players. */
function scanPlayers(world: World, player: number): void {
  const { players, stamps, watchers, radius } = world.aoi;
  const { x: xs, z: zs } = world.components.Position;
  const x = xs[player];
  const z = zs[player];
  const stamp = world.aoi.newStamp();
  stamps[player] = stamp;

  for (let index = watchers.length[player] - 1; index >= 0; index--) {
    const other = watchers.at(player, index);
    const dx = xs[other] - x;
    const dz = zs[other] - z;
    stamps[other] = stamp;
    if (dx * dx + dz * dz <= radius * radius) continue;
    watchers.deleteAt(player, index);
    watchers.delete(other, player);
    losePlayer(world, player, other);
    losePlayer(world, other, player);
  }

  const count = players.collect(x, z, radius);
  for (let index = 0; index < count; index++) {
    const other = players.found[index];
    if (stamps[other] === stamp) continue;
    watchers.add(player, other);
    watchers.add(other, player);
    meetPlayer(world, player, other);
    meetPlayer(world, other, player);
  }
}

/** Updates who sees a non-player that has teleported. */
function scanWatchers(world: World, nonPlayer: number): void {
  const { players, watchers, radius } = world.aoi;
  const { x, z } = world.components.Position;
  for (let index = watchers.length[nonPlayer] - 1; index >= 0; index--) {
    const player = watchers.at(nonPlayer, index);
    if (distanceBetween(world, player, nonPlayer) > radius * LEAVING_FACTOR) loseSight(world, player, nonPlayer);
  }
  const count = players.collect(x[nonPlayer], z[nonPlayer], radius);
  for (let index = 0; index < count; index++) {
    if (!watchers.has(nonPlayer, players.found[index])) catchSight(world, players.found[index], nonPlayer);
  }
}

function catchSight(world: World, player: number, nonPlayer: number): void {
  world.aoi.nonPlayersSeen.add(player, nonPlayer);
  world.aoi.watchers.add(nonPlayer, player);
  if (world.aoi.watchers.length[nonPlayer] === 1) wake(world, nonPlayer);
  world.events.toPlayer(player, nonPlayer, Plain.appeared);
}

function loseSight(world: World, player: number, nonPlayer: number): void {
  world.aoi.nonPlayersSeen.delete(player, nonPlayer);
  world.aoi.watchers.delete(nonPlayer, player);
  world.events.toPlayer(player, nonPlayer, Plain.vanished);
  // R-FIGHT-2
  if (resolve(world, world.components.Attack.target[player]) === nonPlayer) standDown(world, player);
}
