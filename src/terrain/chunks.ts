// The squares in which pages load the terrain.
import { MAP_SECTORS, SECTOR_SIDE, type Sector, type Terrain, TILES_PER_SECTOR } from './terrain.ts';

/** Sectors and tiles along the side of a chunk, and chunks along that of the map. Chunks are numbered row by row. */
const CHUNK_SECTORS = 4;
export const CHUNK_TILES = CHUNK_SECTORS * SECTOR_SIDE;
export const MAP_CHUNKS = MAP_SECTORS / CHUNK_SECTORS;

/** A sector is its X and Z, its tiles, and its regions. All but the tiles are 16-bit and little-endian. */
const SECTOR_BYTES = 4 + 3 * TILES_PER_SECTOR;

export function chunkOf({ x, z }: Sector): number {
  return Math.floor(z / CHUNK_SECTORS) * MAP_CHUNKS + Math.floor(x / CHUNK_SECTORS);
}

export function cornerOf(chunk: number): { tileX: number; tileZ: number } {
  return { tileX: (chunk % MAP_CHUNKS) * CHUNK_TILES, tileZ: Math.floor(chunk / MAP_CHUNKS) * CHUNK_TILES };
}

/** It leaves out the sectors that the terrain lacks. */
export function encodeChunk(terrain: Terrain, chunk: number): Uint8Array {
  const { tileX, tileZ } = cornerOf(chunk);
  const bytes = new Uint8Array(CHUNK_SECTORS ** 2 * SECTOR_BYTES);
  const words = new Uint16Array(bytes.buffer);
  let at = 0;
  for (let down = 0; down < CHUNK_SECTORS; down++)
    for (let across = 0; across < CHUNK_SECTORS; across++) {
      const sector = terrain.sector(tileX / SECTOR_SIDE + across, tileZ / SECTOR_SIDE + down);
      if (!sector) continue;
      words.set([sector.x, sector.z], at / 2);
      bytes.set(sector.tiles, at + 4);
      words.set(sector.regions, (at + 4 + TILES_PER_SECTOR) / 2);
      at += SECTOR_BYTES;
    }
  return bytes.subarray(0, at);
}

export function addChunk(terrain: Terrain, bytes: ArrayBuffer): void {
  for (let at = 0; at < bytes.byteLength; at += SECTOR_BYTES) {
    const [x, z] = new Uint16Array(bytes, at, 2);
    const { tiles, regions } = terrain.addSector(x, z);
    tiles.set(new Uint8Array(bytes, at + 4, TILES_PER_SECTOR));
    regions.set(new Uint16Array(bytes, at + 4 + TILES_PER_SECTOR, TILES_PER_SECTOR));
  }
}
