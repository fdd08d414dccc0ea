import type { Random } from '../../src/base/random.ts';
import { MAP_EDGE, type Point } from '../../src/tables/content.ts';

export const clampToMap = (coordinate: number): number => Math.min(MAP_EDGE, Math.max(-MAP_EDGE, coordinate));

/** A uniform point of the square around `centre`, at its height. */
export function scatter(random: Random, centre: Point, radius: number): Point {
  return {
    x: clampToMap(centre.x + random.between(-radius, radius)),
    y: centre.y,
    z: clampToMap(centre.z + random.between(-radius, radius)),
  };
}
