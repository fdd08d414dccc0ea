import * as bitecs from 'bitecs';
import type { ComponentName } from '../../components/index.ts';
import { ARCHETYPES } from '../../components/index.ts';
import { Faction } from '../../components/monster.ts';
import { Presence } from '../../components/player.ts';
import { OPEN_WORLD } from '../../components/position.ts';
import { addLeanEntity } from '../ecs/membership.ts';
import type { Point } from '../tables/content.ts';
import type { Obstacles } from '../terrain/obstacles.ts';
import type { World } from './world.ts';

/** Entity ids start at 1, and handles are never 0. */
export const NOBODY = 0;

const ENTITY_LIMIT = 2 ** 24;
/** With the entity's bits, a handle stays within the 53 that a number holds exactly. */
const GENERATION_MASK = 2 ** 29 - 1;

export interface NewEntity {
  readonly kind: keyof typeof ARCHETYPES;
  readonly id: number;
  readonly tid: number;
  readonly position: Point;
  /** By default, the open world. */
  readonly instance?: number;
}

/** Adds an entity that nobody sees yet. Its fields have their initial values. */
export function spawn(world: World, { kind, id, tid, position, instance = OPEN_WORLD }: NewEntity): number {
  const { Identity } = world.components;
  const entity = world.spareEntities.pop() ?? addLeanEntity(world);
  // A typed array ignores a write past its end.
  if (entity >= Math.min(world.capacity, ENTITY_LIMIT)) throw new Error(`the world is full at ${entity} entities`);
  for (const name of Object.keys(ARCHETYPES[kind])) addComponent(world, entity, name as ComponentName);
  Identity.id[entity] = id;
  Identity.tid[entity] = tid;
  setPosition(world, entity, position);
  if (instance !== OPEN_WORLD) setInstance(world, entity, instance);
  world.entityById.set(id, entity);
  world.lifeChanges.add(entity);
  return entity;
}

export function hasComponent(world: World, entity: number, name: ComponentName): boolean {
  return world.holders[name].has(entity);
}

/** The stores of its built-in components. */
export function storesOf(world: World, entity: number): object[] {
  return Object.values(world.holders)
    .filter((holders) => holders.has(entity))
    .map(({ store }) => store);
}

/** Its fields get their initial values, even if the entity had it already. */
export function addComponent(world: World, entity: number, name: ComponentName): void {
  bitecs.addComponent(world, entity, world.components[name]);
  world.registry.reset(world.components[name], entity);
}

export function removeComponent(world: World, entity: number, name: ComponentName): void {
  bitecs.removeComponent(world, entity, world.components[name]);
  world.registry.release(world.components[name], entity);
}

/** Takes an entity out of play at once. Watchers are told in this tick, and its id is freed for the next. */
export function retire(world: World, entity: number): void {
  world.entityById.delete(world.components.Identity.id[entity]);
  endLife(world, entity);
  world.registry.deactivate(entity);
  leaveLists(world, entity);
  world.aoi.withdraw(entity);
  world.retired.push(entity);
}

export function removeRetired(world: World): void {
  for (const entity of world.retired) {
    if (isDrop(world, entity)) world.counts.groundItems--;
    // An instance's NPCs count as summons.
    const isSummon = isMonster(world, entity)
      ? world.components.Monster.pointKey[entity] === undefined
      : isNpc(world, entity) && instanceOf(world, entity) !== OPEN_WORLD;
    if (isSummon) world.counts.summons--;
    const stores = storesOf(world, entity);
    for (const store of stores) world.registry.release(store, entity);
    // Emptied and kept: bitecs holds entities in one Map, which gets slow when the same keys keep leaving and returning.
    bitecs.removeComponent(world, entity, ...stores);
    world.spareEntities.push(entity);
  }
  world.retired.length = 0;
}

/** The entity with that id, if it has that component. */
export function findEntity(world: World, id: number, component: ComponentName): number {
  const entity = world.entityById.get(id);
  return entity !== undefined && hasComponent(world, entity, component) ? entity : NOBODY;
}

export function findInGame(world: World, playerId: number): number {
  const player = findEntity(world, playerId, 'Player');
  return player !== NOBODY && world.components.Player.presence[player] === Presence.inGame ? player : NOBODY;
}

/** Names one life of an entity. Whatever outlives a tick holds a handle, because entity ids are reused. */
export function handleOf(world: World, entity: number, livesLater = 0): number {
  return ((world.components.Identity.generation[entity] + livesLater) & GENERATION_MASK) * ENTITY_LIMIT + entity;
}

/** The handle's entity id, even if the handle is stale. */
export function entityOf(handle: number): number {
  return handle & (ENTITY_LIMIT - 1);
}

/** The entity, or `NOBODY` if it has died or gone since the handle was made. */
export function resolve(world: World, handle: number): number {
  const entity = entityOf(handle);
  return handleOf(world, entity) === handle ? entity : NOBODY;
}

export function endLife(world: World, entity: number): void {
  world.components.Identity.generation[entity]++;
  world.lifeChanges.add(entity);
}

export function isPlayer(world: World, entity: number): boolean {
  return world.holders.Player.has(entity);
}

export function isNpc(world: World, entity: number): boolean {
  return world.holders.Npc.has(entity);
}

export function isDrop(world: World, entity: number): boolean {
  return world.holders.GroundDrop.has(entity);
}

export function isInstance(world: World, entity: number): boolean {
  return world.holders.Instance.has(entity);
}

export function instanceOf(world: World, entity: number): number {
  return world.components.Position.instance[entity];
}

/** It changes no view and no grid. */
export function setInstance(world: World, entity: number, instance: number): void {
  const { Instance, Position } = world.components;
  leaveLists(world, entity);
  Position.instance[entity] = instance;
  if (instance === OPEN_WORLD) return;
  Instance.members[instance].add(entity);
  if (isPlayer(world, entity)) Instance.players[instance].add(entity);
}

function leaveLists(world: World, entity: number): void {
  const [{ members, players }, instance] = [world.components.Instance, instanceOf(world, entity)];
  if (instance !== OPEN_WORLD) for (const list of [members, players]) list[instance].delete(entity);
}

/** Undefined in a world with no terrain and no doors. */
export function obstaclesIn(world: World, instance: number): Obstacles | undefined {
  return instance === OPEN_WORLD ? world.obstacles : world.components.Instance.obstacles[instance];
}

export function obstaclesOf(world: World, entity: number): Obstacles | undefined {
  return world.obstacles && obstaclesIn(world, instanceOf(world, entity));
}

/** R-SIGHT-1 */
export function sees(world: World, a: number, b: number): boolean {
  const { instance, x, z } = world.components.Position;
  return instance[a] === instance[b] && (obstaclesOf(world, a)?.hasSight(x[a], z[a], x[b], z[b]) ?? true);
}

export function isMoving(world: World, creature: number): boolean {
  return world.components.Motion.movers.has(creature);
}

/** Puts it in the next checkpoint, if it is an entity that is saved. */
export function markUnsaved(world: World, entity: number): void {
  if (world.holders.Saved.has(entity)) world.components.Saved.unsaved.add(entity);
}

/** Its behaviours run from the next tick, for as long as something keeps it awake. */
export function wake(world: World, entity: number): void {
  const { behaviours, woken } = world.components.Monster;
  if (behaviours[entity] > 0) woken.add(entity);
}

/** Whether a player sees the monster, or would if its view were not full. */
export function isWatched(world: World, monster: number): boolean {
  const { nonPlayers, players, radius, watchers } = world.aoi;
  if (watchers.length[monster] > 0) return true;
  if (nonPlayers.isWhollySeen(world.now) || !nonPlayers.has(monster)) return false;
  return players.hasAnyAround(monster, radius);
}

/** Whether a player in game has no client to answer for it: it is linkdead, or its new client is loading. */
export function isUnattended(world: World, player: number): boolean {
  return !hasComponent(world, player, 'Connection') || world.aoi.reloading.has(player);
}

export function isAlive(world: World, creature: number): boolean {
  return world.components.Vitals.hp[creature] > 0;
}

/** Whether it has any of these bits of `State`. */
export function hasState(world: World, creature: number, states: number): boolean {
  return (world.components.Statuses.states[creature] & states) !== 0;
}

export function isCasting(world: World, creature: number): boolean {
  return world.components.Casting.landTimer.isSet(creature);
}

export function factionOf(world: World, creature: number): string {
  return world.components.Monster.faction[creature] ?? Faction.players;
}

/** R-FACTION-1 */
export function areEnemies(world: World, a: number, b: number): boolean {
  return factionOf(world, a) !== factionOf(world, b);
}

export function isMonster(world: World, entity: number): boolean {
  return world.holders.Monster.has(entity);
}

/** False from the moment that it is retired. */
export function isInPlay(world: World, entity: number): boolean {
  return world.entityById.get(world.components.Identity.id[entity]) === entity;
}

export function nameOf(world: World, entity: number): string {
  const { Identity, Instance, Monster, Npc, Player } = world.components;
  if (isInstance(world, entity)) return Instance.template[entity].name;
  if (isPlayer(world, entity)) return Player.admission[entity].profile.name;
  if (isMonster(world, entity)) return Monster.template[entity].name;
  return (isNpc(world, entity) ? Npc.placement[entity] : world.content.items.get(Identity.tid[entity]))?.name ?? '';
}

export function positionOf(world: World, entity: number): Point {
  const { x, y, z } = world.components.Position;
  return { x: x[entity], y: y[entity], z: z[entity] };
}

export function setPosition(world: World, entity: number, point: Point): void {
  const { x, y, z } = world.components.Position;
  x[entity] = point.x;
  y[entity] = point.y;
  z[entity] = point.z;
}

/** R-WORLD-1: on X and Z only. */
export function distanceTo(world: World, entity: number, x: number, z: number): number {
  const { Position } = world.components;
  const dx = Position.x[entity] - x;
  const dz = Position.z[entity] - z;
  return Math.sqrt(dx * dx + dz * dz);
}

export function distanceBetween(world: World, a: number, b: number): number {
  const { instance, x, z } = world.components.Position;
  return instance[a] === instance[b] ? distanceTo(world, a, x[b], z[b]) : Number.POSITIVE_INFINITY;
}
