import type { Random } from '../src/base/random.ts';
import { Terrain, Tile, tileOf } from '../src/terrain/terrain.ts';

/** A maze of `rooms` by `rooms` tiles, between walls one tile thick, whose first room is at the origin. It has no loops. */
export function buildMaze(rooms: number, random: Random): Terrain {
  const [terrain, first] = [new Terrain(), tileOf(0)];
  for (let z = -1; z < 2 * rooms; z++)
    for (let x = -1; x < 2 * rooms; x++) terrain.set(first + x, first + z, Tile.wall);
  const isUndug = (x: number, z: number): boolean =>
    Math.min(x, z) >= 0 && Math.max(x, z) < 2 * rooms && terrain.tileAt(first + x, first + z) !== Tile.open;

  // Growing from a random room each time gives many branches, so that paths are long but seldom beyond a leash.
  const growing = [[0, 0]];
  terrain.set(first, first, Tile.open);
  while (growing.length > 0) {
    const index = random.below(growing.length);
    const [x, z] = growing[index];
    const ways = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].filter(([dx, dz]) => isUndug(x + 2 * dx, z + 2 * dz));
    if (ways.length === 0) {
      growing.splice(index, 1);
      continue;
    }
    const [dx, dz] = ways[random.below(ways.length)];
    for (const steps of [1, 2]) terrain.set(first + x + steps * dx, first + z + steps * dz, Tile.open);
    growing.push([x + 2 * dx, z + 2 * dz]);
  }
  return terrain;
}
