// The game's own terrain file (R-TERRAIN-1).
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { MAP_SECTORS, type Sector, type Terrain, TILES_PER_SECTOR, Tile } from '../../terrain/terrain.ts';
import { FIRST_TILED_REGION } from '../limits.ts';
import type { Problems } from '../problems.ts';
import { reasonOf } from '../table-files.ts';

/** A record is a u32 sector X and Z, and then for each tile a ground type, flags and a u16 region. */
const [HEAD_BYTES, TILE_BYTES] = [8, 4];
export const RECORD_BYTES = HEAD_BYTES + TILES_PER_SECTOR * TILE_BYTES;
const GROUND_BLOCKED = 0x01;
const MAX_RECORDS = MAP_SECTORS ** 2;
/** The file may be several times the size of its terrain, so it is never held whole. */
const RECORDS_PER_READ = 256;

const placeOf = (record: number): string => `record ${record + 1}, at byte ${record * RECORD_BYTES}`;

/** Each record replaces its whole sector. */
export function readNodeData(file: string, terrain: Terrain, problems: Problems): void {
  try {
    const mistake = readRecords(file, terrain, problems);
    if (mistake) problems.error({ file, line: 0 }, `${mistake}; copy the file again, as binary`);
  } catch (error) {
    problems.error({ file, line: 0 }, `cannot read this file (${reasonOf(error)}); check that it is readable`);
  }
}

/** Returns what is wrong with the file, if anything. */
function readRecords(file: string, terrain: Terrain, problems: Problems): string | undefined {
  const place = { file, line: 0 };
  const stats = statSync(file);
  const records = Math.ceil(stats.size / RECORD_BYTES);
  if (!stats.isFile()) return 'this is not a regular file';
  if (records > MAX_RECORDS) return `${stats.size} bytes is more than the ${MAX_RECORDS} sectors of a whole map take`;
  if (records === 0) problems.warn(place, 'this file is empty; copy it again, or remove it');

  terrain.reserve(records);
  const isRead = new Uint8Array(MAX_RECORDS);
  const view = new DataView(new ArrayBuffer(RECORDS_PER_READ * RECORD_BYTES));
  const descriptor = openSync(file, 'r');
  try {
    for (let record = 0, length = 0; record < records; record++) {
      const start = (record % RECORDS_PER_READ) * RECORD_BYTES;
      if (start === 0) length = readSync(descriptor, view, 0, view.byteLength, record * RECORD_BYTES);
      if (start + RECORD_BYTES > length)
        return `${placeOf(record)}, is cut off after ${length - start} of its ${RECORD_BYTES} bytes`;
      const [x, z] = [view.getUint32(start, true), view.getUint32(start + 4, true)];
      if (x >= MAP_SECTORS || z >= MAP_SECTORS)
        return `${placeOf(record)}, is for sector ${x}, ${z}, but sectors go from 0 to ${MAP_SECTORS - 1}`;
      if (isRead[z * MAP_SECTORS + x]) problems.tally(place, 'records that replace an earlier one', placeOf(record));
      isRead[z * MAP_SECTORS + x] = 1;
      if (!readSector(view, start + HEAD_BYTES, terrain.addSector(x, z)))
        problems.tally(place, `sectors with regions from ${FIRST_TILED_REGION} up, read as none`, placeOf(record));
    }
  } finally {
    closeSync(descriptor);
  }
  return undefined;
}

/** Returns false if a region's number is among those of Tiled's maps. */
function readSector(view: DataView, start: number, { tiles, regions }: Sector): boolean {
  let areRegionsValid = true;
  for (let cell = 0; cell < TILES_PER_SECTOR; cell++) {
    const fields = view.getUint32(start + cell * TILE_BYTES, true);
    const region = fields >>> 16;
    tiles[cell] = ((fields >>> 8) & GROUND_BLOCKED) * Tile.rock;
    regions[cell] = region < FIRST_TILED_REGION ? region : 0;
    if (region >= FIRST_TILED_REGION) areRegionsValid = false;
  }
  return areRegionsValid;
}
