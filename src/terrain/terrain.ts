// The map's tiles (R-TERRAIN-1). This folder also runs in the browser.

/** X and Z lie within plus or minus this. */
export const MAP_EDGE = 2_560_000;
export const TILE_SIZE = 400;
/** Tiles along the side of a sector, and sectors and tiles along that of the map. */
export const SECTOR_SIDE = 16;
export const MAP_SECTORS = 800;
export const MAP_TILES = MAP_SECTORS * SECTOR_SIDE;
export const TILES_PER_SECTOR = SECTOR_SIDE ** 2;

export const Blocks = { walking: 1, sight: 2 } as const;

/** Each has the bits of what it blocks. Rock and wall differ only in how they are drawn. */
export const Tile = { open: 0, water: 1, rock: 3, wall: 7 } as const;

/** Tiles count from the map's corner, on each axis. */
export const tileOf = (coordinate: number): number => Math.floor((coordinate + MAP_EDGE) / TILE_SIZE) | 0;
export const edgeOf = (tile: number): number => tile * TILE_SIZE - MAP_EDGE;
export const centreOf = (tile: number): number => edgeOf(tile) + TILE_SIZE / 2;

export const isTileOnMap = (tileX: number, tileZ: number): boolean =>
  tileX >= 0 && tileX < MAP_TILES && tileZ >= 0 && tileZ < MAP_TILES;
export const sectorOf = (tileX: number, tileZ: number): number => (tileZ >> 4) * MAP_SECTORS + (tileX >> 4);

/** Views of one sector's cells, at `SECTOR_SIDE * z + x`. They are valid until another sector is added. */
export interface Sector {
  readonly x: number;
  readonly z: number;
  readonly tiles: Uint8Array;
  /** 0 is no region. */
  readonly regions: Uint16Array;
}

/** It stores only the sectors that have been added. The rest are open, and in no region. */
export class Terrain {
  sectorCount = 0;
  /** By sector: where its cells begin. Those that were never added share the empty cells at 0. */
  private readonly starts = new Int32Array(MAP_SECTORS ** 2);
  private tiles = new Uint8Array(TILES_PER_SECTOR);
  private regions = new Uint16Array(TILES_PER_SECTOR);

  /** Beyond the map's edge lies rock. */
  tileAt(tileX: number, tileZ: number): number {
    return isTileOnMap(tileX, tileZ) ? this.tiles[this.cellOf(tileX, tileZ)] : Tile.rock;
  }

  regionAt(tileX: number, tileZ: number): number {
    return isTileOnMap(tileX, tileZ) ? this.regions[this.cellOf(tileX, tileZ)] : 0;
  }

  /** The tile must be on the map. */
  set(tileX: number, tileZ: number, tile: number, region = this.regionAt(tileX, tileZ)): void {
    this.add(sectorOf(tileX, tileZ));
    this.tiles[this.cellOf(tileX, tileZ)] = tile;
    this.regions[this.cellOf(tileX, tileZ)] = region;
  }

  /** Undefined if it was never added. */
  sector(x: number, z: number): Sector | undefined {
    const start = isTileOnMap(x * SECTOR_SIDE, z * SECTOR_SIDE) ? this.starts[z * MAP_SECTORS + x] : 0;
    const end = start + TILES_PER_SECTOR;
    if (start === 0) return undefined;
    return { x, z, tiles: this.tiles.subarray(start, end), regions: this.regions.subarray(start, end) };
  }

  /** Or returns the one that is there. */
  addSector(x: number, z: number): Sector {
    this.add(z * MAP_SECTORS + x);
    return this.sector(x, z) as Sector;
  }

  /** Row by row. */
  *sectors(): Generator<Sector> {
    for (let index = 0; index < this.starts.length; index++)
      if (this.starts[index] !== 0) yield this.sector(index % MAP_SECTORS, Math.floor(index / MAP_SECTORS)) as Sector;
  }

  /** Makes room for that many more sectors at once, which saves copying. */
  reserve(sectors: number): void {
    const length = (1 + Math.min(MAP_SECTORS ** 2, this.sectorCount + sectors)) * TILES_PER_SECTOR;
    if (length <= this.tiles.length) return;
    const [tiles, regions] = [new Uint8Array(length), new Uint16Array(length)];
    tiles.set(this.tiles);
    regions.set(this.regions);
    [this.tiles, this.regions] = [tiles, regions];
  }

  private add(sector: number): void {
    if (this.starts[sector] !== 0) return;
    if ((this.sectorCount + 2) * TILES_PER_SECTOR > this.tiles.length) this.reserve(this.sectorCount + 1);
    this.starts[sector] = ++this.sectorCount * TILES_PER_SECTOR;
  }

  private cellOf(tileX: number, tileZ: number): number {
    return this.starts[sectorOf(tileX, tileZ)] + ((tileZ & 15) << 4) + (tileX & 15);
  }
}
