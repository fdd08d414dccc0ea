// An area strikes only what its origin has in sight.
import { extentOf, type Shape, type Spot } from '../../../../base/shape.ts';
import type { Obstacles } from '../../../../terrain/obstacles.ts';
import { Blocks, edgeOf, TILE_SIZE, tileOf } from '../../../../terrain/terrain.ts';

/** A larger area is drawn whole. */
const MAX_TILES = 32;
const EVEN_RAYS = 48;
const HALVINGS = 11;
const PAST_CORNER = 0.002;

/** The outline of what is in sight of the area's origin, to a little beyond its rim. Undefined if nothing shelters. */
export function exposedTo(area: Shape, obstacles: Obstacles): Spot[] | undefined {
  const reach = extentOf(area) + 2 * TILE_SIZE;
  if (reach > MAX_TILES * TILE_SIZE) return undefined;
  const { x, z } = (!obstacles.hasSight(area.x, area.z, area.x, area.z) && obstacles.nearestOpen(area)) || area;
  const angles: number[] = [];
  let isAnyBlocked = false;
  for (let tileZ = tileOf(z - reach); tileZ <= tileOf(z + reach); tileZ++)
    for (let tileX = tileOf(x - reach); tileX <= tileOf(x + reach); tileX++) {
      const [a, b, c, d] = [0, 1, 2, 3].map((at) =>
        obstacles.blocks(tileX - (at & 1), tileZ - (at >> 1), Blocks.sight),
      );
      isAnyBlocked ||= a;
      // The outline bends only at the corners of obstacles.
      if ((a === b && c === d) || (a === c && b === d)) continue;
      const angle = Math.atan2(edgeOf(tileZ) - z, edgeOf(tileX) - x);
      angles.push(angle - PAST_CORNER, angle + PAST_CORNER);
    }
  if (!isAnyBlocked) return undefined;
  for (let ray = 0; ray < EVEN_RAYS; ray++) angles.push(((2 * ray) / EVEN_RAYS - 1) * Math.PI);

  return angles
    .sort((a, b) => a - b)
    .map((angle) => {
      let end = { x, z };
      for (let halving = 1; halving <= HALVINGS; halving++) {
        const step = reach / 2 ** halving;
        const next = { x: end.x + Math.cos(angle) * step, z: end.z + Math.sin(angle) * step };
        if (obstacles.hasSight(x, z, next.x, next.z)) end = next;
      }
      return end;
    });
}
