import { Presence } from '../components/player.ts';
import { distanceBetween, isPlayer, nameOf, resolve, wake } from '../src/engine/entities.ts';
import { Plain } from '../src/engine/events.ts';
import type { System } from '../src/engine/schedule.ts';
import type { World } from '../src/engine/world.ts';
import { standDown } from './actions/attacks.ts';
import { loseLeaver, losePlayer, meetPlayer } from './actions/parties.ts';
import { rebuildViews } from './actions/rebuilt-views.ts';
import { giveTurn, playersDue } from './actions/scan-turns.ts';
import { showTies } from './requests/news.ts';

/** R-VIEW-2: things stay in view this much farther than they come into it. */
const LEAVING_FACTOR = 1.2;

/** Keeps each player's view equal to what is near it, and tells it what came and went. */
export const visibility: System = {
  name: 'visibility',
  run(world) {
    const { toEnter, toHide, toRescan, toShow } = world.views;
    for (const entity of toHide) hide(world, entity);
    for (const entity of toRescan) rescan(world, entity);
    for (const thing of toShow) show(world, thing);
    for (const player of toEnter) enter(world, player);
    for (const queue of [toHide, toRescan, toShow, toEnter]) queue.length = 0;

    const due = playersDue(world);
    for (const player of due) rescan(world, player | 0);
    if (world.views.toRebuild.size + world.views.reloading.size > 0) rebuildViews(world);
    return due.length;
  },
};

function enter(world: World, player: number): void {
  const { admission, presence } = world.components.Player;
  if (presence[player] !== Presence.entering) return;
  presence[player] = Presence.inGame;
  world.views.players.put(player);
  giveTurn(world, player);
  world.names.add(nameOf(world, player), player);
  if (admission[player].carried) arrive(world, player);
  else enterAfresh(world, player);
  world.bus.emit({ kind: 'entered', player });
}

function enterAfresh(world: World, player: number): void {
  world.events.toSelf(player, Plain.entering);
  scanThings(world, player);
  world.events.toSelf(player, Plain.inGame);
  showTies(world, player);
  scanPlayers(world, player);
  world.events.toSelf(player, Plain.entered);
}

/** From another zone, which has emptied its view. */
function arrive(world: World, player: number): void {
  if (world.components.Social.party[player]) world.components.Social.partyMembers.add(player);
  rescan(world, player);
}

/** For a player whose connection goes on to another zone. */
function emptyView(world: World, player: number): void {
  for (const thing of world.views.thingsSeen.of(player)) world.events.toPlayer(player, thing, Plain.vanished);
  for (const other of world.views.watchers.of(player)) losePlayer(world, player, other);
}

function show(world: World, thing: number): void {
  const { players, things, thingsSeen, watchers, radius } = world.views;
  const { x, z } = world.components.Position;
  things.put(thing);
  const count = players.collect(x[thing], z[thing], radius);
  for (let index = 0; index < count; index++) {
    watchers.add(thing, players.found[index]);
    thingsSeen.add(players.found[index], thing);
  }
  if (count > 0) wake(world, thing);
  world.events.toWatchers(thing, Plain.appeared);
}

function hide(world: World, entity: number): void {
  const { players, things, thingsSeen, watchers } = world.views;
  if (world.components.Handoff.state[entity]) emptyView(world, entity);
  if (isPlayer(world, entity)) loseLeaver(world, entity);
  else world.events.toWatchers(entity, Plain.vanished);
  const watchersSee = isPlayer(world, entity) ? watchers : thingsSeen;
  for (let index = watchers.length[entity] - 1; index >= 0; index--) {
    watchersSee.delete(watchers.at(entity, index), entity);
    watchers.deleteAt(entity, index);
  }
  for (let index = thingsSeen.length[entity] - 1; index >= 0; index--) {
    watchers.delete(thingsSeen.at(entity, index), entity);
    thingsSeen.deleteAt(entity, index);
  }
  players.delete(entity);
  things.delete(entity);
}

function rescan(world: World, entity: number): void {
  if (world.views.players.has(entity)) {
    scanThings(world, entity);
    scanPlayers(world, entity);
  } else if (world.views.things.has(entity)) {
    scanWatchers(world, entity);
  }
}

/** A player's view of monsters, NPCs and drops. */
function scanThings(world: World, player: number): void {
  const { stamps, things, thingsSeen, radius } = world.views;
  const { x: xs, z: zs } = world.components.Position;
  const x = xs[player];
  const z = zs[player];
  const stamp = world.views.newStamp();
  const leavingSquared = (radius * LEAVING_FACTOR) ** 2;

  const { items } = thingsSeen;
  const start = thingsSeen.start[player];
  for (let index = thingsSeen.length[player] - 1; index >= 0; index--) {
    const thing = items[start + index];
    const dx = xs[thing] - x;
    const dz = zs[thing] - z;
    if (dx * dx + dz * dz > leavingSquared) loseSight(world, player, thing);
    else stamps[thing] = stamp;
  }

  const { found } = things;
  const count = things.collect(x, z, radius);
  for (let index = 0; index < count; index++) {
    if (stamps[found[index]] !== stamp) catchSight(world, player, found[index]);
  }
}

/** R-VIEW-3: one scan updates both players. */
function scanPlayers(world: World, player: number): void {
  const { players, stamps, watchers, radius } = world.views;
  const { x: xs, z: zs } = world.components.Position;
  const x = xs[player];
  const z = zs[player];
  const stamp = world.views.newStamp();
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

/** Who sees a thing that jumped. */
function scanWatchers(world: World, thing: number): void {
  const { players, watchers, radius } = world.views;
  const { x, z } = world.components.Position;
  for (let index = watchers.length[thing] - 1; index >= 0; index--) {
    const player = watchers.at(thing, index);
    if (distanceBetween(world, player, thing) > radius * LEAVING_FACTOR) loseSight(world, player, thing);
  }
  const count = players.collect(x[thing], z[thing], radius);
  for (let index = 0; index < count; index++) {
    if (!watchers.has(thing, players.found[index])) catchSight(world, players.found[index], thing);
  }
}

function catchSight(world: World, player: number, thing: number): void {
  world.views.thingsSeen.add(player, thing);
  world.views.watchers.add(thing, player);
  if (world.views.watchers.length[thing] === 1) wake(world, thing);
  world.events.toPlayer(player, thing, Plain.appeared);
}

function loseSight(world: World, player: number, thing: number): void {
  world.views.thingsSeen.delete(player, thing);
  world.views.watchers.delete(thing, player);
  world.events.toPlayer(player, thing, Plain.vanished);
  // R-FIGHT-2
  if (resolve(world, world.components.Attack.target[player]) === thing) standDown(world, player);
}
