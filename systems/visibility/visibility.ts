import { Presence } from '../../components/player.ts';
import { isPlayer, nameOf, resolve, wake } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { showSocialState } from '../social/notifications.ts';
import { loseLeaver, losePlayer } from '../social/parties.ts';
import { showDoors } from './doors.ts';
import { rebuildViews } from './rebuild.ts';
import { dropOtherInstances, scanForPriority, scanNonPlayers, scanPlayers, scanWatchers } from './scan.ts';
import { giveTurn, playersDue } from './scan-turns.ts';
import { bringIntoView, hasPriority, layerOf, makeRoom } from './sight.ts';

/** Keeps each player's view equal to what is near it, and tells it what came and went. */
export const visibility: System = {
  name: 'visibility',
  run(world) {
    const { filling, hunters, toEnter, toHide, toRescan, toShow } = world.aoi;
    const unfinished = filling.drain().slice();
    for (const entity of toHide) hide(world, entity);
    for (const entity of toRescan) {
      scanWatchers(world, entity);
      dropOtherInstances(world, entity);
      scanView(world, entity);
      scanForPriority(world, entity);
    }
    for (const entity of toShow) show(world, entity);
    for (const monster of hunters)
      bringIntoView(world, resolve(world, world.components.Attack.target[monster]), monster);
    for (const player of unfinished) scanView(world, player);
    for (const player of toEnter) enter(world, player);
    for (const queue of [toHide, toRescan, toShow, hunters, toEnter]) queue.length = 0;

    const due = playersDue(world);
    for (const player of due) if (!filling.has(player)) scanView(world, player | 0);
    if (world.aoi.toRebuild.size + world.aoi.reloading.size > 0) rebuildViews(world);
    showDoors(world);
    return due.length;
  },
};

function enter(world: World, player: number): void {
  const { admission, presence } = world.components.Player;
  if (presence[player] !== Presence.entering) return;
  presence[player] = Presence.inGame;
  world.lifeChanges.add(player);
  world.aoi.players.put(player);
  giveTurn(world, player);
  world.names.add(nameOf(world, player), player);
  if (admission[player].handoff) arrive(world, player);
  else enterAfresh(world, player);
  scanForPriority(world, player);
  world.aoi.toShowDoors.add(player);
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
  scanView(world, player);
}

/** Tells a player who is being handed off to forget all that it sees. */
function emptyView(world: World, player: number): void {
  for (const entity of world.aoi.viewOf(player)) {
    if (isPlayer(world, entity)) losePlayer(world, player, entity);
    else world.events.toPlayer(player, entity, Plain.vanished);
  }
}

function show(world: World, entity: number): void {
  const { players, watchers, radius } = world.aoi;
  const layer = layerOf(world, entity);
  layer.put(entity);
  const count = players.collectAround(entity, radius);
  for (let index = 0; index < count; index++) {
    const player = players.found[index];
    if (!layer.hasRoom(player) && !(hasPriority(world, player, entity) && makeRoom(world, layer, player))) continue;
    watchers.add(entity, player);
    layer.seen.add(player, entity);
  }
  if (watchers.length[entity] < count) layer.leftOutAt = world.now;
  if (count > 0) wake(world, entity);
  world.events.toWatchers(entity, Plain.appeared);
}

function hide(world: World, entity: number): void {
  const { layers, players, watchers } = world.aoi;
  const layer = layerOf(world, entity);
  if (world.components.Handoff.state[entity]) emptyView(world, entity);
  if (layer === players) loseLeaver(world, entity);
  else world.events.toWatchers(entity, Plain.vanished);
  for (let index = watchers.length[entity] - 1; index >= 0; index--) {
    layer.seen.delete(watchers.at(entity, index), entity);
    watchers.deleteAt(entity, index);
  }
  layer.delete(entity);
  if (layer !== players) return;
  for (const { seen, swapsFullAt } of layers) {
    swapsFullAt[entity] = 0;
    for (let index = seen.length[entity] - 1; index >= 0; index--) {
      watchers.delete(seen.at(entity, index), entity);
      seen.deleteAt(entity, index);
    }
  }
}

function scanView(world: World, player: number): void {
  if (!world.aoi.players.has(player)) return;
  scanNonPlayers(world, player);
  scanPlayers(world, player);
}
