import { OPEN_WORLD } from '../../../components/position.ts';
import { obstaclesIn } from '../../engine/entities.ts';
import type { World } from '../../engine/world.ts';
import { isOnMap, type Point } from '../../tables/content.ts';
import type { Obstacles } from '../../terrain/obstacles.ts';
import { Extent, Pathfinder } from '../../terrain/pathfinder.ts';
import { tileOf } from '../../terrain/terrain.ts';
import type { Instance } from '../api/entities.ts';
import type { Look } from '../api/look.ts';
import { keyOf, unknown } from './checks.ts';
import { ENDED, handleFor, instanceAt, placeIn, pointOf } from './handles.ts';

/** A place that does not say which instance it is in goes with either. */
export function areApart(world: World, a: unknown, b: unknown): boolean {
  const first = instanceAt(world, a);
  return first === ENDED || (first !== undefined && first !== (instanceAt(world, b) ?? first));
}

export function regionNameAt({ content: { map } }: World, { x, z }: Pick<Point, 'x' | 'z'>): string | undefined {
  const region = map?.terrain.regionAt(tileOf(x), tileOf(z));
  return region ? (map?.regions.get(region)?.name ?? `${region}`) : undefined;
}

/** The questions about terrain, doors and instances. */
export function lookAtMap(
  world: World,
): Pick<Look, 'sees' | 'reaches' | 'isBlocked' | 'region' | 'place' | 'isOpen' | 'instance'> {
  const obstaclesAt = (...places: unknown[]): Obstacles | undefined =>
    obstaclesIn(world, Math.max(OPEN_WORLD, ...places.map((where) => instanceAt(world, where) ?? OPEN_WORLD)));

  const between =
    (test: (obstacles: Obstacles, from: Point, to: Point) => boolean) =>
    (a: unknown, b: unknown): boolean => {
      const [from, to] = [pointOf(world, a), pointOf(world, b)];
      if (!isOnMap(from) || !isOnMap(to) || areApart(world, a, b)) return false;
      const obstacles = world.obstacles && obstaclesAt(a, b);
      return !obstacles || test(obstacles, from, to);
    };

  return {
    sees: between((obstacles, from, to) => obstacles.hasSight(from.x, from.z, to.x, to.z)),
    // A search of its own, which the watchdog may cut short, and which takes nothing from the monsters' budget.
    reaches: between(
      (obstacles, from, to) =>
        [from, to].every(({ x, z }) => obstacles.isOpenAt(x, z)) &&
        new Pathfinder().hasPath(obstacles, from, to, Extent.near) === true,
    ),
    isBlocked(where) {
      const point = pointOf(world, where);
      return !isOnMap(point) || obstaclesAt(where)?.isOpenAt(point.x, point.z) === false;
    },
    region: (where) => (isOnMap(pointOf(world, where)) ? regionNameAt(world, pointOf(world, where)) : undefined),
    place: (name, beside) =>
      placeIn(world, { ...(world.content.map?.places.get(name) ?? unknown('place', name)) }, instanceAt(world, beside)),
    isOpen(key, beside) {
      const obstacles = obstaclesAt(beside) ?? unknown('door', key);
      return obstacles.isDoorOpen(obstacles.doors.byName.get(`${keyOf(key)}`) ?? unknown('door', key));
    },
    instance(where) {
      const instance = instanceAt(world, where) ?? OPEN_WORLD;
      return instance > OPEN_WORLD ? handleFor<Instance>(world, instance) : undefined;
    },
  };
}
