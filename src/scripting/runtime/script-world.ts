import { entityOf, handleOf, isPlayer, NOBODY } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import type { Component, Entity, Filter, Resource, World as ScriptWorld } from '../api/entities.ts';
import { findUnknown } from '../api/schema.ts';
import type { ScriptComponents } from './components.ts';
import { find } from './handles.ts';
import { isPresent } from './queries.ts';
import { WORLD } from './saved-changes.ts';

/** As `find`, but also a player who has left in this tick, as its last save is still to come. */
function findHolder(world: World, handle: unknown): number {
  const entity = find(world, handle);
  if (entity !== NOBODY || typeof handle !== 'number') return entity;
  const leaver = entityOf(handle);
  const hasJustLeft = isPlayer(world, leaver) && handleOf(world, leaver, -1) === handle;
  return hasJustLeft && world.retired.includes(leaver) ? leaver : NOBODY;
}

/** A script's `world`. `refuse` is told of a change to an entity that has gone. */
export function createScriptWorld(
  world: World,
  components: ScriptComponents,
  refuse: (action: string, why: string) => void,
): ScriptWorld {
  const { queries } = components;
  const api = {
    query(...filters: Filter[]) {
      const rows = queries.rows(filters);
      const handles: number[] = [];
      for (let index = 0; index < rows.length; index++) handles.push(handleOf(world, rows[index]));
      return handles;
    },
    has: (handle: Entity, component: Component) => components.sourceOf(component).has(findHolder(world, handle)),
    get(handle: Entity, component: Component) {
      const source = components.sourceOf(component);
      const entity = findHolder(world, handle);
      return source.has(entity) ? source.read(entity) : undefined;
    },
    add(handle: Entity, component: Component, values?: object) {
      const [entity, store] = [findHolder(world, handle), components.storeOf(component)];
      if (entity === NOBODY) return refuse('world.add', 'the entity is a dead handle: it has died or left');
      const unknown = values && findUnknown('field', values, Object.keys(store.records.firstValues));
      if (unknown) throw new TypeError(`world.add: ${component.name}: ${unknown}`);
      store.add(entity);
      if (values) Object.assign(store.read(entity), values);
    },
    remove: (handle: Entity, component: Component) => components.storeOf(component).remove(findHolder(world, handle)),
    resource: (resource: Resource) => components.recordsOf(resource).of(WORLD),

    rows: (...filters: Filter[]) => queries.rows(filters),
    columns: (component: Component) => components.sourceOf(component).columns(queries.run),
    neighbours: (radius: number, ...filters: Filter[]) => queries.neighbours(radius, filters),
    entityAt: (row: number) => (isPresent(world, row) ? handleOf(world, row) : NOBODY),
    rowOf: (handle: Entity) => find(world, handle),
  } satisfies Record<keyof ScriptWorld, unknown>;
  // Handles and rows are plain numbers here.
  return api as unknown as ScriptWorld;
}
