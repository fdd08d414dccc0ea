import { type Door, MAX_DOORS } from '../../terrain/doors.ts';
import { Terrain } from '../../terrain/terrain.ts';
import type { Point, Region, WorldMap } from '../content.ts';
import { FIRST_TILED_REGION, MAX_PLACES, MAX_TILED_REGIONS } from '../limits.ts';
import { MapError } from './tiled-files.ts';

/** The world's map while its files are being read. */
export class MapDraft {
  readonly terrain = new Terrain();
  readonly #regions: Map<number, Region>;
  readonly #regionNumbers = new Map<string, number>();
  readonly #places = new Map<string, Point>();
  readonly #doors = new Map<string, Door>();
  /** The file in which the present folder has each place and door. */
  readonly #files = new Map<string, string>();

  /** `regions` are those that the tiles of `node_data` name. */
  constructor(regions: ReadonlyMap<number, Region>) {
    this.#regions = new Map([...regions].filter(([number]) => number < FIRST_TILED_REGION));
  }

  /** Its places and doors may replace those of earlier folders. */
  beginFolder(): void {
    this.#files.clear();
  }

  /** Shapes with the same name and safety are one region. */
  numberOf(region: Region): number {
    const key = `${region.isSafe} ${region.name}`;
    const number = this.#regionNumbers.get(key) ?? FIRST_TILED_REGION + this.#regionNumbers.size;
    if (number >= FIRST_TILED_REGION + MAX_TILED_REGIONS)
      throw new MapError(`the maps have more than ${MAX_TILED_REGIONS} regions; remove some`);
    this.#regionNumbers.set(key, number);
    this.#regions.set(number, region);
    return number;
  }

  addPlace(name: string, point: Point, file: string): void {
    this.#claim('place', name, file, this.#places, MAX_PLACES);
    this.#places.set(name, point);
  }

  addDoor(door: Door, file: string): void {
    this.#claim('door', door.name, file, this.#doors, MAX_DOORS);
    this.#doors.set(door.name, door);
  }

  /** Undefined if it holds nothing. */
  finish(): WorldMap | undefined {
    if (this.terrain.sectorCount + this.#places.size + this.#doors.size === 0) return undefined;
    return { terrain: this.terrain, regions: this.#regions, places: this.#places, doors: [...this.#doors.values()] };
  }

  #claim(kind: string, name: string, file: string, all: ReadonlyMap<string, unknown>, max: number): void {
    const earlier = this.#files.get(`${kind} ${name}`);
    if (earlier) throw new MapError(`${earlier} already has a ${kind} of that name; rename one of them`);
    if (all.size >= max && !all.has(name)) throw new MapError(`the maps have more than ${max} ${kind}s; remove some`);
    this.#files.set(`${kind} ${name}`, file);
  }
}
