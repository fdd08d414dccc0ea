// The server has no heights of its own, and the tables give most spawn points a height of 0 (R-SPAWN-3).

import type { Content, Point } from '../../src/tables/content.ts';

/** By tables: the places whose height is known, in order of X. */
const knownHeights = new WeakMap<Content, readonly Point[]>();

function knownHeightsIn(content: Content): readonly Point[] {
  const known =
    knownHeights.get(content) ??
    [...content.spawnPoints, ...content.npcs]
      .map(({ position }) => position)
      .filter(({ y }) => y !== 0)
      .sort((a, b) => a.x - b.x);
  knownHeights.set(content, known);
  return known;
}

/** A point at height 0 gets that of the nearest spawn point or NPC that has one. */
export function onGround(content: Content, point: Point): Point {
  if (point.y !== 0) return point;
  const known = knownHeightsIn(content);
  let [first, end] = [0, known.length];
  while (first < end) {
    const middle = (first + end) >> 1;
    if (known[middle].x < point.x) first = middle + 1;
    else end = middle;
  }

  let [y, leastSquared] = [0, Number.POSITIVE_INFINITY];
  for (const step of [1, -1]) {
    for (let index = step > 0 ? first : first - 1; index >= 0 && index < known.length; index += step) {
      const alongX = (known[index].x - point.x) ** 2;
      if (alongX >= leastSquared) break;
      const squared = alongX + (known[index].z - point.z) ** 2;
      if (squared < leastSquared) [y, leastSquared] = [known[index].y, squared];
    }
  }
  return { x: point.x, y, z: point.z };
}
