// One entity entering or leaving one player's view.

import type { Layer } from '../../src/engine/area-of-interest.ts';
import { distanceBetween, isDrop, isNpc, isPlayer, NOBODY, resolve, wake } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { standDown } from '../combat/attacks.ts';
import { TALKING_RANGE } from '../items/npcs.ts';
import { isInPartyWith, losePlayer, meetPlayer } from '../social/parties.ts';

export function layerOf(world: World, entity: number): Layer {
  const { groundItems, nonPlayers, players } = world.aoi;
  return isPlayer(world, entity) ? players : isDrop(world, entity) ? groundItems : nonPlayers;
}

/** The player must have room for it. */
export function catchSight(world: World, layer: Layer, player: number, entity: number): void {
  const { players, watchers } = world.aoi;
  layer.seen.add(player, entity);
  watchers.add(entity, player);
  if (layer === players) return meetPlayer(world, player, entity);
  if (watchers.length[entity] === 1) wake(world, entity);
  world.events.toPlayer(player, entity, Plain.appeared);
}

export function loseSight(world: World, layer: Layer, player: number, entity: number): void {
  layer.seen.delete(player, entity);
  world.aoi.watchers.delete(entity, player);
  if (layer === world.aoi.players) return losePlayer(world, player, entity);
  world.events.toPlayer(player, entity, Plain.vanished);
  // R-FIGHT-2
  if (resolve(world, world.components.Attack.target[player]) === entity) standDown(world, player);
}

/** R-VIEW-6: whether it stays in the player's view, whatever else is nearer. */
export function hasPriority(world: World, player: number, entity: number): boolean {
  const { Attack, GroundDrop, Identity, Trader } = world.components;
  if (isPlayer(world, entity)) return isInPartyWith(world, player, entity) || Trader.side[player]?.partner === entity;
  const id = Identity.id[player];
  if (isDrop(world, entity))
    return (
      GroundDrop.ownerId[entity] === id ||
      GroundDrop.dropper[entity]?.id === id ||
      GroundDrop.sharedWith[entity]?.includes(id) === true
    );
  if (isNpc(world, entity)) return distanceBetween(world, player, entity) <= TALKING_RANGE;
  return resolve(world, Attack.target[player]) === entity || resolve(world, Attack.target[entity]) === player;
}

/** The one that a full view gives up first, or `NOBODY`. */
export function farthestSeen(world: World, { seen }: Layer, player: number): number {
  const { x, z } = world.components.Position;
  let farthest = NOBODY;
  let greatest = -1;
  for (let index = seen.length[player] - 1; index >= 0; index--) {
    const entity = seen.at(player, index);
    const squared = (x[entity] - x[player]) ** 2 + (z[entity] - z[player]) ** 2;
    if (squared <= greatest || hasPriority(world, player, entity)) continue;
    farthest = entity;
    greatest = squared;
  }
  return farthest;
}

/** Returns false if all in the view have priority. */
export function makeRoom(world: World, layer: Layer, player: number): boolean {
  const farthest = farthestSeen(world, layer, player);
  if (farthest !== NOBODY) loseSight(world, layer, player, farthest);
  return farthest !== NOBODY;
}

/** Shows an entity within the radius at once, if need be in place of another. Returns whether the player now sees it. */
export function bringIntoView(world: World, player: number, entity: number): boolean {
  const { players, radius } = world.aoi;
  const layer = layerOf(world, entity);
  if (layer.seen.has(player, entity)) return true;
  if (!players.has(player) || !layer.has(entity) || distanceBetween(world, player, entity) > radius) return false;
  if (!layer.hasRoom(player) && !makeRoom(world, layer, player)) return false;
  catchSight(world, layer, player, entity);
  return true;
}
