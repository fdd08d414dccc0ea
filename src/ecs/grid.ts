import { EntityLists } from './entity-lists.ts';

/** By entity. */
interface Coordinates {
  readonly x: Float32Array;
  readonly z: Float32Array;
  /** A search finds only those of one instance. */
  readonly instance: Int32Array;
}

/** The grid wraps around, so its size does not depend on the map's. Far cells that coincide fail the distance check. */
const SIDE = 512;

/** A cell's list holds X, Z, the instance and the entity for each of its entities, so that a search reads it straight through. */
const FIELDS = 4;
/** Each instance's cells are shifted by these, so that copies of one place do not crowd the same cells. */
const [ROW_SHIFT, COLUMN_SHIFT] = [197, 317];

/** Cells of the fine grid along one side of a cell. */
const FINE_CELLS = 16;
/** `nearest` compares this many more than it was asked for, which bounds its cost in a crowd. */
const SPARE_CANDIDATES = 128;
const SEARCH_GROWTH = 1.5;
/** No entity has this mark. */
const NO_MARK = -1;

function cellOf(row: number, column: number, instance: number): number {
  // The instance's higher bits too, or every 512th would share its cells.
  const shifted = row + instance * ROW_SHIFT + (instance >> 9) * COLUMN_SHIFT;
  return (shifted & (SIDE - 1)) * SIDE + ((column + instance * COLUMN_SHIFT) & (SIDE - 1));
}

/** Finds entities by place. */
export class Grid {
  /** The result of the last search. */
  readonly found: Int32Array;
  /** By entity. `nearest` passes over those that have the mark it is given. */
  readonly marks: Int32Array;
  private lastMark = 0;
  private readonly cells = new EntityLists(SIDE * SIDE);
  /** The cells' items, as coordinates. */
  private floats = new Float32Array(this.cells.items.buffer);
  /** By entity: its cell plus one, which is 0 when it has none, and where it is in that cell's list. */
  private readonly homes: Int32Array;
  private readonly places: Int32Array;
  private readonly position: Coordinates;
  private readonly cellSize: number;
  /** The same entities in smaller cells. It is made for the first search of a crowd, so a sparse world never pays for it. */
  private fine: Grid | undefined;

  /** With `parent`, it shares that grid's results and marks. */
  constructor(position: Coordinates, cellSize: number, parent?: Grid) {
    this.found = parent?.found ?? new Int32Array(position.x.length);
    this.marks = parent?.marks ?? new Int32Array(position.x.length);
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
    const instance = this.position.instance[entity];
    const cell = this.cellAt(x, z, instance);
    if (this.homes[entity] !== cell + 1) this.moveTo(cell, entity);
    const at = this.cells.start[cell] + this.places[entity];
    this.floats[at] = x;
    this.floats[at + 1] = z;
    this.cells.items[at + 2] = instance;
    this.fine?.put(entity);
  }

  delete(entity: number): void {
    if (!this.has(entity)) return;
    const { cells, places } = this;
    const cell = this.homes[entity] - 1;
    const place = places[entity];
    places[cells.at(cell, cells.length[cell] - 1)] = place;
    for (let field = FIELDS - 1; field >= 0; field--) cells.deleteAt(cell, place + field);
    this.homes[entity] = 0;
    this.fine?.delete(entity);
  }

  cellAt(x: number, z: number, instance = 0): number {
    return cellOf(this.lineAt(z), this.lineAt(x), instance);
  }

  /** Puts every entity within `radius` in `found`, and returns their number. */
  collect(x: number, z: number, instance: number, radius: number): number {
    return this.search(x, z, instance, radius, NO_MARK, this.found.length);
  }

  /** Likewise, round an entity, which need not be in this grid. */
  collectAround(entity: number, radius: number): number {
    const { x, z, instance } = this.position;
    return this.collect(x[entity], z[entity], instance[entity], radius);
  }

  hasAnyAround(entity: number, radius: number): boolean {
    const { x, z, instance } = this.position;
    return this.search(x[entity], z[entity], instance[entity], radius, NO_MARK, 1) > 0;
  }

  /** One that no entity has yet. */
  newMark(): number {
    if (this.lastMark === 2 ** 30) {
      this.marks.fill(0);
      this.lastMark = 0;
    }
    return ++this.lastMark;
  }

  /**
   * Puts up to `wanted` unmarked entities within `radius` in `found`, and returns their number. If there are more, these
   * are the nearest, nearest first. In a dense crowd, they may be up to half as far again as the very nearest.
   */
  nearest(x: number, z: number, instance: number, radius: number, mark: number, wanted: number): number {
    const max = wanted + SPARE_CANDIDATES;
    let count = this.gridFor(radius).search(x, z, instance, radius, mark, max);
    if (count === max) {
      let reach = this.cellSize / FINE_CELLS / 4;
      do {
        reach = Math.min(radius, reach * SEARCH_GROWTH);
        count = this.gridFor(reach).search(x, z, instance, reach, mark, max);
      } while (count < wanted && reach < radius);
    }
    if (count > wanted) this.sortNearest(x, z, count, wanted);
    return Math.min(count, wanted);
  }

  private gridFor(radius: number): Grid {
    if (radius >= this.cellSize / 2) return this;
    if (!this.fine) {
      this.fine = new Grid(this.position, this.cellSize / FINE_CELLS, this);
      for (let entity = 0; entity < this.homes.length; entity++) if (this.has(entity)) this.fine.put(entity);
    }
    return this.fine;
  }

  /** A selection sort of the first `wanted` places of `found`. */
  private sortNearest(x: number, z: number, count: number, wanted: number): void {
    const { found, position } = this;
    for (let place = 0; place < wanted; place++) {
      let nearest = place;
      let least = Number.POSITIVE_INFINITY;
      for (let index = place; index < count; index++) {
        const squared = (position.x[found[index]] - x) ** 2 + (position.z[found[index]] - z) ** 2;
        if (squared >= least) continue;
        nearest = index;
        least = squared;
      }
      const displaced = found[place];
      found[place] = found[nearest];
      found[nearest] = displaced;
    }
  }

  /** Stops when it has found `max`. */
  private search(x: number, z: number, instance: number, radius: number, mark: number, max: number): number {
    const { found, floats, marks, cellSize } = this;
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
        const cell = cellOf(row, column, instance);
        for (let at = start[cell], end = at + length[cell]; at < end; at += FIELDS) {
          const dx = floats[at] - x;
          const dz = floats[at + 1] - z;
          const entity = items[at + 3];
          // One branch for both: each alone is a coin toss for the processor, but a view's scan seldom meets both.
          const isNew = Number(dx * dx + dz * dz <= radiusSquared) & Number(marks[entity] !== mark);
          if (!isNew || items[at + 2] !== instance) continue;
          found[count++] = entity;
          if (count === max) return count;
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
