import type { Spot } from '../base/shape.ts';
import type { Obstacles } from './obstacles.ts';
import { Blocks, centreOf, tileOf } from './terrain.ts';

const UNSEEN = 0;
/** The values from 1 to 3 count steps from the goal, round and round. That is enough to tell which neighbour is nearer. */
const BLOCKED = 4;
const further = (step: number): number => (step % 3) + 1;
const nearer = (step: number): number => further(further(step));

/** A leg of a path passes up to this many tiles. Finding it costs their square. */
const MAX_LEG_TILES = 16;

/**
 * A breadth-first search outwards from one tile, within a square round it. It goes only as far as it is asked to, and
 * then serves everyone who heads for that tile.
 */
export class FlowField {
  /** Whether it has come to the square's edge, beyond which there may be more to reach. */
  hasMetEdge = false;
  readonly cells: Uint8Array;
  private readonly obstacles: Obstacles;
  private readonly side: number;
  private readonly left: number;
  private readonly top: number;
  /** The cells that are equally far from the goal, and those found so far that are one step further. */
  private frontier: number[];
  private next: number[] = [];

  /** `cells` are all 0, and their number is the square of a power of two. */
  constructor(obstacles: Obstacles, goalX: number, goalZ: number, cells: Uint8Array) {
    this.obstacles = obstacles;
    this.cells = cells;
    this.side = Math.sqrt(cells.length);
    this.left = goalX - this.side / 2;
    this.top = goalZ - this.side / 2;
    this.frontier = [this.cellOf(goalX, goalZ)];
    cells[this.frontier[0]] = 1;
  }

  get isFinished(): boolean {
    return this.frontier.length + this.next.length === 0;
  }

  covers(tileX: number, tileZ: number): boolean {
    const { left, side, top } = this;
    return tileX >= left && tileX < left + side && tileZ >= top && tileZ < top + side;
  }

  hasReached(tileX: number, tileZ: number): boolean {
    return this.covers(tileX, tileZ) && this.cells[this.cellOf(tileX, tileZ)] % BLOCKED !== UNSEEN;
  }

  /** Goes on until it has reached that tile, or has expanded `budget` tiles. Returns how many it has. */
  search(tileX: number, tileZ: number, budget: number): number {
    const { cells, side } = this;
    const wanted = this.covers(tileX, tileZ) ? this.cellOf(tileX, tileZ) : -1;
    let spent = 0;
    for (; spent < budget && (wanted < 0 || cells[wanted] % BLOCKED === UNSEEN); spent++) {
      if (this.frontier.length === 0) [this.frontier, this.next] = [this.next, this.frontier];
      const cell = this.frontier.pop();
      if (cell === undefined) break;
      const column = cell & (side - 1);
      const row = ((cell - column) / side) | 0;
      const step = further(cells[cell]);
      this.visit(column - 1, row, step);
      this.visit(column + 1, row, step);
      this.visit(column, row - 1, step);
      this.visit(column, row + 1, step);
    }
    return spent;
  }

  /** The farthest place along the way that can be walked to in a straight line. It must have reached `from`. */
  nextStop(from: Spot, goal: Spot): Spot {
    const [goalX, goalZ] = [tileOf(goal.x), tileOf(goal.z)];
    let [tileX, tileZ] = [tileOf(from.x), tileOf(from.z)];
    let stop: Spot = goal;
    for (let passed = 0; passed < MAX_LEG_TILES && (tileX !== goalX || tileZ !== goalZ); passed++) {
      const wanted = nearer(this.cells[this.cellOf(tileX, tileZ)]);
      // Of equally short ways, the one that is most nearly straight.
      const towardX = goalX >= tileX ? 1 : -1;
      const towardZ = goalZ >= tileZ ? 1 : -1;
      const canGoX = this.stepAt(tileX + towardX, tileZ) === wanted;
      const canGoZ = this.stepAt(tileX, tileZ + towardZ) === wanted;
      if (canGoX && (!canGoZ || Math.abs(goalX - tileX) >= Math.abs(goalZ - tileZ))) tileX += towardX;
      else if (canGoZ) tileZ += towardZ;
      else if (this.stepAt(tileX - towardX, tileZ) === wanted) tileX -= towardX;
      else tileZ -= towardZ;

      const next = tileX === goalX && tileZ === goalZ ? goal : { x: centreOf(tileX), z: centreOf(tileZ) };
      if (passed > 0 && !this.obstacles.isClear(from.x, from.z, next.x, next.z)) break;
      stop = next;
    }
    return stop;
  }

  private visit(column: number, row: number, step: number): void {
    const { cells, side } = this;
    if (column < 0 || column >= side || row < 0 || row >= side) {
      this.hasMetEdge ||= !this.obstacles.blocks(this.left + column, this.top + row, Blocks.walking);
      return;
    }
    const cell = row * side + column;
    if (cells[cell] !== UNSEEN) return;
    const isBlocked = this.obstacles.blocks(this.left + column, this.top + row, Blocks.walking);
    cells[cell] = isBlocked ? BLOCKED : step;
    if (!isBlocked) this.next.push(cell);
  }

  private stepAt(tileX: number, tileZ: number): number {
    return this.covers(tileX, tileZ) ? this.cells[this.cellOf(tileX, tileZ)] : UNSEEN;
  }

  private cellOf(tileX: number, tileZ: number): number {
    return (tileZ - this.top) * this.side + tileX - this.left;
  }
}
