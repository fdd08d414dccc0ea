import { Hono } from 'hono';
import type { WorldMap } from '../../tables/content.ts';
import { mapHashOf } from '../../tables/maps/hash.ts';
import { chunkOf, encodeChunk } from '../../terrain/chunks.ts';
import { type Asset, assetOf, sendAsset } from '../assets.ts';
import type { TerrainIndex } from '../contracts.ts';
import { terrainUrlOf } from '../game-tables.ts';
import type { SiteEnv } from '../site.ts';

/** Other terrain has another address, so a browser never has to ask twice. */
const FOR_GOOD = 'private, max-age=31536000, immutable';
/** Making one takes up to 0.7 ms, and most players ask for the same few. Each has up to 25 KB. */
const MAX_CHUNKS_KEPT = 256;

export interface ServedTerrain {
  /** The index's address, which holds a hash of all the terrain. A world with none has no address. */
  readonly url?: string;
  /** They belong under `/play/terrain`. */
  readonly routes: Hono<SiteEnv>;
}

export function serveTerrain(map: WorldMap | undefined): ServedTerrain {
  const routes = new Hono<SiteEnv>();
  const url = terrainUrlOf(mapHashOf({ map }));
  if (!map || !url) return { routes };
  const { terrain, regions } = map;
  const chunks = new Set<number>();
  for (const sector of terrain.sectors()) chunks.add(chunkOf(sector));
  const regionNames = Object.fromEntries([...regions].map(([region, { name }]) => [region, name]));
  const json = JSON.stringify({ chunks: [...chunks], regionNames } satisfies TerrainIndex);
  const index = assetOf(Buffer.from(json), 'application/json');
  const version = url.split('/').at(-1);
  const kept = new Map<number, Asset>();
  function assetFor(chunk: number): Asset {
    const asset = kept.get(chunk) ?? assetOf(encodeChunk(terrain, chunk), 'application/octet-stream');
    // Set anew, so that the first is the one that has gone unasked for the longest.
    kept.delete(chunk);
    if (kept.set(chunk, asset).size > MAX_CHUNKS_KEPT) kept.delete(kept.keys().next().value as number);
    return asset;
  }

  routes
    .get(`/${version}`, (context) => sendAsset(context, index, FOR_GOOD))
    .get(`/${version}/:chunk{[0-9]+}`, (context) => {
      const chunk = Number(context.req.param('chunk'));
      if (!chunks.has(chunk)) return context.notFound();
      return sendAsset(context, assetFor(chunk), FOR_GOOD);
    });
  return { url, routes };
}
