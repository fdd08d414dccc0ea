import { MAP_SECTORS, MAP_TILES, sectorOf } from './terrain.ts';

export const MAX_DOORS = 1_000;
/** On each axis. */
export const MAX_DOOR_TILES = 16;

/** A rectangle of tiles on the map, which blocks walking and sight while it is closed. */
export interface Door {
  readonly name: string;
  readonly tileX: number;
  readonly tileZ: number;
  readonly width: number;
  readonly depth: number;
  /** As it begins. */
  readonly isOpen: boolean;
}

/** Finds doors by name and by tile. Which of them are open differs between instances, and so is in `Obstacles`. */
export class Doors {
  readonly byName: ReadonlyMap<string, Door>;
  private readonly byTile = new Map<number, Door>();
  /** By sector, so that most tiles need no look in the map. */
  private readonly hasDoor: Uint8Array | undefined;

  constructor(doors: Iterable<Door> = []) {
    this.byName = new Map([...doors].map((door) => [door.name, door]));
    if (this.byName.size === 0) return;
    this.hasDoor = new Uint8Array(MAP_SECTORS ** 2);
    for (const door of this.byName.values())
      for (let tileZ = door.tileZ; tileZ < door.tileZ + door.depth; tileZ++)
        for (let tileX = door.tileX; tileX < door.tileX + door.width; tileX++) {
          this.byTile.set(tileZ * MAP_TILES + tileX, door);
          this.hasDoor[sectorOf(tileX, tileZ)] = 1;
        }
  }

  at(tileX: number, tileZ: number): Door | undefined {
    return this.hasDoor?.[sectorOf(tileX, tileZ)] === 1 ? this.byTile.get(tileZ * MAP_TILES + tileX) : undefined;
  }
}
