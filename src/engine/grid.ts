import type { Position } from '../../components/position.ts';
import { Buckets } from './buckets.ts';

/** The grid wraps around, so its size does not depend on the map's. Far cells that coincide fail the distance check. */
const SIDE = 512;

/** Finds entities by place. */
export class Grid {
  /** The result of the last `collect`. */
  readonly found: Int32Array;
  private readonly cells: Buckets;
  private readonly position: Position;
  private readonly cellSize: number;

  constructor(position: Position, cellSize: number) {
    this.found = new Int32Array(position.x.length);
    this.cells = new Buckets(SIDE * SIDE, position.x.length);
    this.position = position;
    this.cellSize = cellSize;
  }

  has(entity: number): boolean {
    return this.cells.has(entity);
  }

  /** Adds the entity, or follows it to its current position. */
  put(entity: number): void {
    this.cells.put(entity, this.cellAt(this.position.x[entity], this.position.z[entity]));
  }

  delete(entity: number): void {
    this.cells.delete(entity);
  }

  cellAt(x: number, z: number): number {
    return (this.lineAt(z) & (SIDE - 1)) * SIDE + (this.lineAt(x) & (SIDE - 1));
  }

  /** Puts every entity within `radius` in `found`, and gives their number. */
  collect(x: number, z: number, radius: number): number {
    const { found, cellSize } = this;
    const { first, next } = this.cells;
    const { x: xs, z: zs } = this.position;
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
        for (let entity = first[cell]; entity !== 0; entity = next[entity]) {
          const dx = xs[entity] - x;
          const dz = zs[entity] - z;
          // No branch: whether a candidate is inside is a coin toss that the processor would keep losing.
          found[count] = entity;
          count += Number(dx * dx + dz * dz <= radiusSquared);
        }
      }
    }
    return count;
  }

  private lineAt(coordinate: number): number {
    return Math.floor(coordinate / this.cellSize) | 0;
  }
}
