import { EntityLists } from './entity-lists.ts';

/** By entity. */
interface Coordinates {
  readonly x: Float32Array;
  readonly z: Float32Array;
}

/** The grid wraps around, so its size does not depend on the map's. Far cells that coincide fail the distance check. */
const SIDE = 512;

/** A cell's list holds X, Z and the entity for each of its entities, so that a search reads it straight through. */
const FIELDS = 3;

/** Finds entities by place. */
export class Grid {
  /** The result of the last `collect`. */
  readonly found: Int32Array;
  private readonly cells = new EntityLists(SIDE * SIDE);
  /** The cells' items, as coordinates. */
  private floats = new Float32Array(this.cells.items.buffer);
  /** By entity: its cell plus one, which is 0 when it has none, and where it is in that cell's list. */
  private readonly homes: Int32Array;
  private readonly places: Int32Array;
  private readonly position: Coordinates;
  private readonly cellSize: number;

  constructor(position: Coordinates, cellSize: number) {
    this.found = new Int32Array(position.x.length);
    this.homes = new Int32Array(position.x.length);
    this.places = new Int32Array(position.x.length);
    this.position = position;
    this.cellSize = cellSize;
  }

  has(entity: number): boolean {
    return this.homes[entity] !== 0;
  }

  /** Adds the entity, or follows it to its current position. Call it after every change of that. */
  put(entity: number): void {
    const x = this.position.x[entity];
    const z = this.position.z[entity];
    const cell = this.cellAt(x, z);
    if (this.homes[entity] !== cell + 1) this.moveTo(cell, entity);
    const at = this.cells.start[cell] + this.places[entity];
    this.floats[at] = x;
    this.floats[at + 1] = z;
  }

  delete(entity: number): void {
    if (!this.has(entity)) return;
    const { cells, places } = this;
    const cell = this.homes[entity] - 1;
    const place = places[entity];
    places[cells.at(cell, cells.length[cell] - 1)] = place;
    for (let field = FIELDS - 1; field >= 0; field--) cells.deleteAt(cell, place + field);
    this.homes[entity] = 0;
  }

  cellAt(x: number, z: number): number {
    return (this.lineAt(z) & (SIDE - 1)) * SIDE + (this.lineAt(x) & (SIDE - 1));
  }

  /** Puts every entity within `radius` in `found`, and returns their number. */
  collect(x: number, z: number, radius: number): number {
    const { found, floats, cellSize } = this;
    const { items, start, length } = this.cells;
    const radiusSquared = radius * radius;
    const firstRow = this.lineAt(z - radius);
    const lastRow = Math.min(this.lineAt(z + radius), firstRow + SIDE - 1);
    const wraps = 2 * radius >= (SIDE - 1) * cellSize;
    let count = 0;
    for (let row = firstRow; row <= lastRow; row++) {
      // Only the cells of this row that the circle touches.
      const gap = wraps ? 0 : Math.max(0, row * cellSize - z, z - (row + 1) * cellSize);
      const halfWidth = Math.sqrt(Math.max(0, radiusSquared - gap * gap));
      const firstColumn = this.lineAt(x - halfWidth);
      const lastColumn = Math.min(this.lineAt(x + halfWidth), firstColumn + SIDE - 1);
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1));
        for (let at = start[cell], end = at + length[cell]; at < end; at += FIELDS) {
          const dx = floats[at] - x;
          const dz = floats[at + 1] - z;
          // No branch: whether a candidate is inside is a coin toss that the processor would keep losing.
          found[count] = items[at + 2];
          count += Number(dx * dx + dz * dz <= radiusSquared);
        }
      }
    }
    return count;
  }

  private moveTo(cell: number, entity: number): void {
    const { cells } = this;
    this.delete(entity);
    this.homes[entity] = cell + 1;
    this.places[entity] = cells.length[cell];
    for (let field = 0; field < FIELDS; field++) cells.add(cell, entity);
    if (this.floats.length !== cells.items.length) this.floats = new Float32Array(cells.items.buffer);
  }

  private lineAt(coordinate: number): number {
    return Math.floor(coordinate / this.cellSize) | 0;
  }
}
