import type { Random } from '../../src/base/random.ts';
import { MAP_EDGE, type Point } from '../../src/tables/content.ts';
import type { Obstacles } from '../../src/terrain/obstacles.ts';

const DRAWS = 8;

export const clampToMap = (coordinate: number): number => Math.min(MAP_EDGE, Math.max(-MAP_EDGE, coordinate));

/** A uniform point of the square around `centre`, at its height. */
export function scatter(random: Random, centre: Point, radius: number): Point {
  return {
    x: clampToMap(centre.x + random.between(-radius, radius)),
    y: centre.y,
    z: clampToMap(centre.z + random.between(-radius, radius)),
  };
}

/** R-TERRAIN-5: likewise, but on open ground, and with `staysOnItsSide` not beyond a wall. Or else the centre. */
export function scatterAmong(
  obstacles: Obstacles | undefined,
  random: Random,
  centre: Point,
  radius: number,
  staysOnItsSide = true,
): Point {
  if (!obstacles) return scatter(random, centre, radius);
  const origin = obstacles.nearestOpen(centre) ?? centre;
  for (let draw = 0; draw < DRAWS; draw++) {
    const point = scatter(random, centre, radius);
    const [x, z] = [Math.fround(point.x), Math.fround(point.z)];
    if (obstacles.isOpenAt(x, z) && (!staysOnItsSide || obstacles.isClear(origin.x, origin.z, x, z))) return point;
  }
  return origin;
}
