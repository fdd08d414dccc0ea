// Turns `defineDoor` and `defineInstance` into the engine's doors and templates.
import type { InstanceGroup, InstanceTemplate } from '../../../components/instance.ts';
import { setDoors } from '../../../systems/movement/doors.ts';
import { onGround } from '../../../systems/spawning/heights.ts';
import { findTemplate } from '../../../systems/spawning/monsters.ts';
import type { Spot } from '../../base/shape.ts';
import { placedAt } from '../../engine/spawn-counts.ts';
import type { World } from '../../engine/world.ts';
import type { Point } from '../../tables/content.ts';
import { type Door, MAX_DOORS } from '../../terrain/doors.ts';
import { MAP_TILES, tileOf } from '../../terrain/terrain.ts';
import type { Place } from '../api/entities.ts';
import type { DoorOptions, InstanceDefinition } from '../api/map.ts';
import { BadArgument, checkNamedPlace, keyOf, reject } from './checks.ts';
import { regionNameAt } from './look-map.ts';
import type { Definitions } from './module-cache.ts';
import type { Source } from './source.ts';

const GROUP_RADIUS = 300;

function doorOf({ name, from, to, open = false }: DoorOptions): Door {
  const [xs, zs] = (['x', 'z'] as const).map((axis) =>
    [from[axis], to[axis]].map((value) => Math.min(MAP_TILES - 1, tileOf(value))).sort((a, b) => a - b),
  );
  return { name, tileX: xs[0], tileZ: zs[0], width: xs[1] - xs[0] + 1, depth: zs[1] - zs[0] + 1, isOpen: open };
}

function containsFor(world: World, { area }: InstanceDefinition): (place: Spot) => boolean {
  if (typeof area === 'string') return (place) => regionNameAt(world, place) === area;
  const [[minX, maxX], [minZ, maxZ]] = (['x', 'z'] as const).map((axis) =>
    [area.from[axis], area.to[axis]].sort((a, b) => a - b),
  );
  return ({ x, z }) => x >= minX && x <= maxX && z >= minZ && z <= maxZ;
}

function templateOf(world: World, definition: InstanceDefinition): InstanceTemplate {
  const contains = containsFor(world, definition);
  const openPlace = (what: string, at: Place | string): Point => {
    const place = onGround(world.content, checkNamedPlace(world, at));
    return world.obstacles?.isOpenAt(place.x, place.z) === false ? reject(`its ${what} is on a blocked tile`) : place;
  };
  const [start, entrance] = [openPlace('start', definition.start), openPlace('entrance', definition.entrance)];
  if (!contains(start)) reject(`its start is not in its area, but in ${regionNameAt(world, start) ?? 'no region'}`);

  const ofTables = world.content.spawnPoints
    .filter(({ position }) => contains(position))
    .map((point): InstanceGroup => {
      const { tid, position, radius, name } = point;
      return { monster: tid, centre: position, radius, count: placedAt(point, world), spawnName: name };
    });
  const own = (definition.monsters ?? []).map(({ what, at, count = 1, radius, spawn = '' }): InstanceGroup => {
    const monster = findTemplate(world, keyOf(what)) ? keyOf(what) : reject(`there is no monster ${keyOf(what)}`);
    const centre = checkNamedPlace(world, at);
    return { monster, centre, count, radius: radius ?? (count > 1 ? GROUP_RADIUS : 0), spawnName: spawn };
  });
  return { name: definition.name, contains, start, entrance, groups: [...ofTables, ...own] };
}

/** Instances that are open go on as they began. */
export function updateMap(
  world: World,
  { doors, instances }: Definitions,
  onMistake: (name: string, source: Source, message: string) => void,
): void {
  const drawn = world.content.map?.doors ?? [];
  const defined = [...doors.values()];
  for (const { definition, source } of defined.splice(Math.max(0, MAX_DOORS - drawn.length)))
    onMistake(definition.name, source, `the door ${definition.name} is left out: a world has up to ${MAX_DOORS}`);
  setDoors(world, [...drawn, ...defined.map(({ definition }) => doorOf(definition))]);

  world.instanceTemplates.clear();
  for (const [name, { definition, source }] of instances) {
    try {
      world.instanceTemplates.set(name, templateOf(world, definition));
    } catch (error) {
      if (!(error instanceof BadArgument)) throw error;
      onMistake(name, source, `the instance ${name} is left out: ${error.message}`);
    }
  }
}
