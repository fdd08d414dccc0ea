import { createHash } from 'node:crypto';
import { Hono } from 'hono';
import type { WorldMap } from '../../tables/content.ts';
import { chunkOf, encodeChunk } from '../../terrain/chunks.ts';
import { assetOf, sendAsset } from '../assets.ts';
import type { TerrainIndex } from '../contracts.ts';
import type { SiteEnv } from '../site.ts';

/** Other terrain has another address, so a browser never has to ask twice. */
const FOR_GOOD = 'private, max-age=31536000, immutable';

export interface ServedTerrain {
  /** The index's address, which holds a hash of all the terrain. A world with none has no address. */
  readonly url?: string;
  /** They belong under `/play/terrain`. */
  readonly routes: Hono<SiteEnv>;
}

export function serveTerrain(map: WorldMap | undefined): ServedTerrain {
  const routes = new Hono<SiteEnv>();
  if (!map?.terrain.sectorCount) return { routes };
  const { terrain, regions } = map;
  const [hash, chunks] = [createHash('sha256'), new Set<number>()];
  for (const sector of terrain.sectors()) {
    hash.update(`${sector.x},${sector.z};`).update(sector.tiles).update(sector.regions);
    chunks.add(chunkOf(sector));
  }
  const regionNames = Object.fromEntries([...regions].map(([region, { name }]) => [region, name]));
  const json = JSON.stringify({ chunks: [...chunks], regionNames } satisfies TerrainIndex);
  const index = assetOf(Buffer.from(json), 'application/json');
  const version = hash.update(json).digest('hex').slice(0, 16);

  routes
    .get(`/${version}`, (context) => sendAsset(context, index, FOR_GOOD))
    .get(`/${version}/:chunk{[0-9]+}`, (context) => {
      const chunk = Number(context.req.param('chunk'));
      if (!chunks.has(chunk)) return context.notFound();
      return sendAsset(context, assetOf(encodeChunk(terrain, chunk), 'application/octet-stream'), FOR_GOOD);
    });
  return { url: `/play/terrain/${version}`, routes };
}
