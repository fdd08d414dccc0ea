import type { Spot } from '../../../base/shape.ts';
import { addChunk, CHUNK_TILES, cornerOf, MAP_CHUNKS } from '../../../terrain/chunks.ts';
import { edgeOf, Terrain, TILE_SIZE, Tile, tileOf } from '../../../terrain/terrain.ts';
import type { TerrainIndex } from '../../contracts.ts';

export const CHUNK_UNITS = CHUNK_TILES * TILE_SIZE;
/** With more, it starts over. The browser's cache has what it needs again. */
const MAX_KEPT = 400;
const MAX_REQUESTS = 4;
const TIMEOUT_MS = 15_000;
const RETRY_MS = 5_000;

const TILE_COLOURS: Readonly<Record<number, string>> = {
  [Tile.water]: '#2f5f88',
  [Tile.rock]: '#5d5a52',
  [Tile.wall]: '#8b8f98',
};

export function originOf(chunk: number): Spot {
  const { tileX, tileZ } = cornerOf(chunk);
  return { x: edgeOf(tileX), z: edgeOf(tileZ) };
}

/** Loads the terrain where a page looks. What has not arrived is open. */
export class TerrainLoader {
  readonly url: string;
  terrain = new Terrain();
  onLoad = (): void => {};
  private regionNames: TerrainIndex['regionNames'] = {};
  private chunks: ReadonlySet<number> | undefined;
  /** By loaded chunk: a pixel for each of its tiles. */
  private readonly pictures = new Map<number, HTMLCanvasElement>();
  private readonly pending = new Set<string>();

  constructor(url: string) {
    this.url = url;
  }

  /** Those with terrain, within `across` and `down` of the centre. */
  chunksAround({ x, z }: Spot, across: number, down = across): number[] {
    if (!this.chunks) {
      this.request(this.url, async (response) => {
        const { chunks, regionNames } = (await response.json()) as TerrainIndex;
        [this.chunks, this.regionNames] = [new Set(chunks), regionNames];
      });
      return [];
    }
    const indexOf = (at: number): number => Math.max(0, Math.min(MAP_CHUNKS - 1, Math.floor(tileOf(at) / CHUNK_TILES)));
    const [left, right, top, bottom] = [x - across, x + across, z - down, z + down].map(indexOf);
    const found: number[] = [];
    for (let row = top; row <= bottom; row++)
      for (let chunk = row * MAP_CHUNKS + left; chunk <= row * MAP_CHUNKS + right; chunk++)
        if (this.chunks.has(chunk)) found.push(chunk);
    return found;
  }

  /** It begins only a few requests at once, so call it again. */
  load(chunks: readonly number[]): void {
    for (const chunk of chunks)
      if (!this.pictures.has(chunk))
        this.request(`${this.url}/${chunk}`, async (response) => this.add(chunk, await response.arrayBuffer()));
  }

  pictureOf(chunk: number): HTMLCanvasElement | undefined {
    return this.pictures.get(chunk);
  }

  isLoadedAt(place: Spot): boolean {
    return this.chunks !== undefined && this.chunksAround(place, 0).every((chunk) => this.pictures.has(chunk));
  }

  regionNameAt({ x, z }: Spot): string | undefined {
    return this.regionNames[this.terrain.regionAt(tileOf(x), tileOf(z))];
  }

  private request(url: string, read: (response: Response) => Promise<void>): void {
    if (this.pending.has(url) || this.pending.size >= MAX_REQUESTS) return;
    this.pending.add(url);
    fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then(async (response) => {
        if (!response.ok) throw new Error(`${url} answered ${response.status}`);
        await read(response);
        this.pending.delete(url);
        this.onLoad();
      })
      .catch(() => setTimeout(() => this.pending.delete(url), RETRY_MS));
  }

  private add(chunk: number, bytes: ArrayBuffer): void {
    if (this.pictures.size >= MAX_KEPT) {
      this.pictures.clear();
      this.terrain = new Terrain();
    }
    addChunk(this.terrain, bytes);
    const picture = Object.assign(document.createElement('canvas'), { width: CHUNK_TILES, height: CHUNK_TILES });
    const pen = picture.getContext('2d') as CanvasRenderingContext2D;
    const { tileX, tileZ } = cornerOf(chunk);
    for (const [tile, colour] of Object.entries(TILE_COLOURS)) {
      pen.fillStyle = colour;
      for (let z = 0; z < CHUNK_TILES; z++)
        for (let x = 0; x < CHUNK_TILES; x++)
          if (this.terrain.tileAt(tileX + x, tileZ + z) === Number(tile)) pen.fillRect(x, z, 1, 1);
    }
    this.pictures.set(chunk, picture);
  }
}
