import { createHash } from 'node:crypto';
import type { Content, WorldMap } from '../content.ts';

/** Terrain can be large, and each recording begins with its hash. */
const mapHashes = new WeakMap<WorldMap, string>();

export function hashOfMap(map: WorldMap): string {
  const known = mapHashes.get(map);
  if (known) return known;
  const hash = createHash('sha256').update(JSON.stringify([[...map.regions], [...map.places], map.doors]));
  for (const { x, z, tiles, regions } of map.terrain.sectors()) hash.update(`${x} ${z}`).update(tiles).update(regions);
  mapHashes.set(map, hash.digest('hex'));
  return hashOfMap(map);
}

/** Empty for a world with no terrain. */
export const mapHashOf = ({ map }: Pick<Content, 'map'>): string => (map?.terrain.sectorCount ? hashOfMap(map) : '');
