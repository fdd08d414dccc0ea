const UNITS_PER_MS = 600 / 1_000;

export interface Spot {
  readonly x: number;
  readonly z: number;
}

/**
 * Walks straight to the last click. The server moves players with it, and bots use it to predict their own position.
 */
export class Walker {
  x: number;
  z: number;
  toX: number;
  toZ: number;

  constructor({ x, z }: Spot) {
    this.x = this.toX = x;
    this.z = this.toZ = z;
  }

  headFor({ x, z }: Spot): void {
    this.toX = x;
    this.toZ = z;
  }

  /** Returns whether the walker moved. */
  walk(elapsedMs: number): boolean {
    const dx = this.toX - this.x;
    const dz = this.toZ - this.z;
    if (dx === 0 && dz === 0) return false;
    const share = (UNITS_PER_MS * elapsedMs) / Math.sqrt(dx * dx + dz * dz);
    this.x = share < 1 ? this.x + dx * share : this.toX;
    this.z = share < 1 ? this.z + dz * share : this.toZ;
    return true;
  }
}

/** Whether a spot is in the square. Returns false for NaN. */
export function isInside({ x, z }: Spot, halfSide: number): boolean {
  return Math.abs(x) <= halfSide && Math.abs(z) <= halfSide;
}
