import { Random } from '../src/base/random.ts';
import type { Content } from '../src/tables/content.ts';
import { Terrain, Tile, tileOf } from '../src/terrain/terrain.ts';

const BLOCKED_SHARE = 0.2;
const MARGIN_TILES = 32;

export const withTerrain = (content: Content, terrain: Terrain): Content => ({
  ...content,
  map: { terrain, regions: new Map(), places: new Map(), doors: [] },
});

/** Blocks a fifth of the tiles round the monsters. It has a stream of its own, so that all else stays where it was. */
export function withRocks<Scenario extends { readonly content: Content }>(scenario: Scenario): Scenario {
  const [terrain, random] = [new Terrain(), new Random(1)];
  const [[minX, maxX], [minZ, maxZ]] = (['x', 'z'] as const).map((axis) => {
    const tiles = Int32Array.from(scenario.content.spawnPoints, ({ position }) => tileOf(position[axis])).sort();
    return [tiles[0] - MARGIN_TILES, tiles[tiles.length - 1] + MARGIN_TILES];
  });
  for (let tileZ = minZ; tileZ <= maxZ; tileZ++)
    for (let tileX = minX; tileX <= maxX; tileX++)
      if (random.fraction() < BLOCKED_SHARE) terrain.set(tileX, tileZ, Tile.rock);
  return { ...scenario, content: withTerrain(scenario.content, terrain) };
}
