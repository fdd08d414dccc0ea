// Finds where a set of tables puts its monsters.
import type { Content, Point, SpawnPoint } from '../src/tables/content.ts';

const NEIGHBOURS = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down] as const));

/** Up to `count` places, at least `spacing` apart, with the most attackable monsters about them. The densest is first. */
export function huntingGrounds(content: Content, viewRadius: number, count: number, spacing: number): Point[] {
  const keyOf = ({ x, z }: Point, across = 0, down = 0): string =>
    `${Math.floor(x / viewRadius) + across},${Math.floor(z / viewRadius) + down}`;
  const points = content.spawnPoints.filter(
    (point) => point.count > 0 && content.characters.get(point.tid)?.attackable,
  );
  const cells = new Map<string, SpawnPoint[]>();
  for (const point of points) {
    const key = keyOf(point.position);
    (cells.get(key) ?? cells.set(key, []).get(key))?.push(point);
  }
  const monstersAbout = (place: Point): number =>
    NEIGHBOURS.flatMap((step) => cells.get(keyOf(place, ...step)) ?? [])
      .filter(({ position }) => Math.hypot(position.x - place.x, position.z - place.z) <= viewRadius)
      .reduce((sum, point) => sum + point.count, 0);
  const ranked = points
    .map(({ position }) => ({ position, monsters: monstersAbout(position) }))
    .sort((a, b) => b.monsters - a.monsters);

  const grounds: Point[] = [];
  for (const { position } of ranked) {
    if (grounds.length === count) break;
    const isClear = ({ x, z }: Point): boolean =>
      Math.max(Math.abs(x - position.x), Math.abs(z - position.z)) >= spacing;
    if (grounds.every(isClear)) grounds.push(position);
  }
  return grounds;
}
