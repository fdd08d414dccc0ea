import type { Player } from './player.ts';

const CELLS_PER_RADIUS = 2;

export interface SightListener<Sync> {
  show(viewer: Player<Sync>, other: Player<Sync>): void;
  hide(viewer: Player<Sync>, other: Player<Sync>): void;
}

/** Who sees whom, which Colyseus leaves to its users. The method is aushard's: a uniform grid, and stamps for sets. */
export class Interest<Sync> {
  private readonly halfSide: number;
  private readonly radius: number;
  private readonly listener: SightListener<Sync>;
  private readonly columns: number;
  private readonly cells: Player<Sync>[][];
  private scans = 0;

  constructor(halfSide: number, radius: number, listener: SightListener<Sync>) {
    this.halfSide = halfSide;
    this.radius = radius;
    this.listener = listener;
    // A margin of empty cells all round spares the scan any bounds checks.
    this.columns = this.lineOf(halfSide) + CELLS_PER_RADIUS + 1;
    this.cells = Array.from({ length: this.columns ** 2 }, () => []);
  }

  /** Puts a new or moved player in the right grid cell. */
  place(player: Player<Sync>): void {
    const cell = this.lineOf(player.z) * this.columns + this.lineOf(player.x);
    if (cell === player.cell) return;
    if (player.cell >= 0) removeFrom(this.cells[player.cell], player);
    this.cells[cell].push(player);
    player.cell = cell;
  }

  remove(player: Player<Sync>): void {
    removeFrom(this.cells[player.cell], player);
    while (player.seen.length > 0) this.part(player, player.seen[0]);
  }

  scan(player: Player<Sync>): void {
    const scan = ++this.scans;
    player.lastScanSeenIn = scan;
    for (let index = player.seen.length - 1; index >= 0; index--) {
      const other = player.seen[index];
      other.lastScanSeenIn = scan;
      if (!this.areNear(player, other)) this.part(player, other);
    }

    for (let row = -CELLS_PER_RADIUS; row <= CELLS_PER_RADIUS; row++) {
      const middle = player.cell + row * this.columns;
      for (let cell = middle - CELLS_PER_RADIUS; cell <= middle + CELLS_PER_RADIUS; cell++) {
        for (const other of this.cells[cell]) {
          if (other.lastScanSeenIn !== scan && this.areNear(player, other)) this.meet(player, other);
        }
      }
    }
  }

  private lineOf(coordinate: number): number {
    return Math.floor(((coordinate + this.halfSide) * CELLS_PER_RADIUS) / this.radius) + CELLS_PER_RADIUS;
  }

  private areNear(one: Player<Sync>, other: Player<Sync>): boolean {
    const dx = one.x - other.x;
    const dz = one.z - other.z;
    return dx * dx + dz * dz <= this.radius * this.radius;
  }

  private meet(one: Player<Sync>, other: Player<Sync>): void {
    one.seen.push(other);
    other.seen.push(one);
    this.listener.show(one, other);
    this.listener.show(other, one);
  }

  private part(one: Player<Sync>, other: Player<Sync>): void {
    removeFrom(one.seen, other);
    removeFrom(other.seen, one);
    this.listener.hide(one, other);
    this.listener.hide(other, one);
  }
}

/** Does not keep the order. */
export function removeFrom<Item>(items: Item[], item: Item): void {
  items[items.indexOf(item)] = items[items.length - 1];
  items.pop();
}
