// From the handles that scripts hold to entities, trusting nothing about them.
import {
  entityOf,
  handleOf,
  instanceOf,
  isAlive,
  isInPlay,
  isInstance,
  isMonster,
  isPlayer,
  NOBODY,
  positionOf,
} from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Point } from '../../tables/content.ts';
import type { Entity, Instance, Place, Point as ScriptPoint } from '../api/entities.ts';

export const NOWHERE: Point = Object.freeze({ x: Number.NaN, y: Number.NaN, z: Number.NaN });

export function handleFor<Kind extends Entity>(world: World, entity: number): Kind {
  return handleOf(world, entity) as Kind;
}

export function isCreature(world: World, entity: number): boolean {
  return isMonster(world, entity) || isPlayer(world, entity);
}

/** The entity, its corpse, or `NOBODY`. A current handle is always of an entity that is in play. */
export function find(world: World, handle: unknown): number {
  if (typeof handle !== 'number') return NOBODY;
  const entity = entityOf(handle);
  if (handleOf(world, entity) === handle) return entity;
  const hasJustDied = handleOf(world, entity, -1) === handle && isCreature(world, entity) && !isAlive(world, entity);
  return hasJustDied && isInPlay(world, entity) ? entity : NOBODY;
}

export function findCreature(world: World, handle: unknown): number {
  const entity = find(world, handle);
  return isCreature(world, entity) ? entity : NOBODY;
}

export function findMonster(world: World, handle: unknown): number {
  const entity = find(world, handle);
  return isMonster(world, entity) ? entity : NOBODY;
}

export function isLiving(world: World, handle: unknown): boolean {
  return isAlive(world, findCreature(world, handle));
}

/** `NOWHERE` for an entity that has gone, or for what is no place. */
export function pointOf(world: World, where: unknown, height = 0): Point {
  if (typeof where === 'object' && where !== null) {
    const { x, y = height, z } = where as Place;
    return { x, y, z };
  }
  if (typeof where === 'string') return world.content.map?.places.get(where) ?? NOWHERE;
  const entity = find(world, where);
  return entity === NOBODY ? NOWHERE : positionOf(world, entity);
}

/** The instance of a place that has ended. Nothing is ever in it. */
export const ENDED = -1;

/** Undefined for a place that does not say. */
export function instanceAt(world: World, where: unknown): number | undefined {
  if (typeof where === 'number') return instanceOf(world, find(world, where));
  const handle = (where as Place | undefined)?.instance;
  if (handle === undefined) return undefined;
  return isInstance(world, find(world, handle)) ? entityOf(handle) : ENDED;
}

/** As a script is given it. */
export function placeIn(world: World, point: Point, instance: number | undefined): ScriptPoint {
  return instance && instance !== ENDED ? { ...point, instance: handleFor<Instance>(world, instance) } : point;
}
