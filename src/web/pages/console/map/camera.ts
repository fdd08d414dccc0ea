import { MAP_EDGE } from '../../../../tables/content.ts';

export interface Spot {
  readonly x: number;
  readonly z: number;
}

/** A rectangle of the world that grows to hold what is added. */
export class Bounds {
  left = Infinity;
  right = -Infinity;
  top = Infinity;
  bottom = -Infinity;
  count = 0;

  add(x: number, z: number): this {
    this.left = Math.min(this.left, x);
    this.right = Math.max(this.right, x);
    this.top = Math.min(this.top, z);
    this.bottom = Math.max(this.bottom, z);
    this.count++;
    return this;
  }
}

const MIN_SCALE = 1 / 20_000;
const MAX_SCALE = 1;
/** A margin, so that the fitted area is not hidden under the map's buttons. */
const FIT_MARGIN = 1.3;

const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** Which part of the world is on the canvas. X runs right and Z runs down. Pixels are CSS pixels. */
export class Camera {
  x = 0;
  z = 0;
  /** Pixels per world unit. */
  scale = 1 / 3_000;
  width = 1;
  height = 1;

  leftOf(x: number): number {
    return (x - this.x) * this.scale + this.width / 2;
  }

  topOf(z: number): number {
    return (z - this.z) * this.scale + this.height / 2;
  }

  spotAt(left: number, top: number): Spot {
    return { x: this.x + (left - this.width / 2) / this.scale, z: this.z + (top - this.height / 2) / this.scale };
  }

  sees({ x, z }: Spot): boolean {
    return Math.abs(x - this.x) * this.scale < this.width / 2 && Math.abs(z - this.z) * this.scale < this.height / 2;
  }

  centreOn({ x, z }: Spot): void {
    this.x = clamp(x, -MAP_EDGE, MAP_EDGE);
    this.z = clamp(z, -MAP_EDGE, MAP_EDGE);
  }

  drag(rightPx: number, downPx: number): void {
    this.centreOn({ x: this.x - rightPx / this.scale, z: this.z - downPx / this.scale });
  }

  /** What is under the given pixel stays there. */
  zoom(factor: number, left = this.width / 2, top = this.height / 2): void {
    const { x, z } = this.spotAt(left, top);
    this.scale = clamp(this.scale * factor, MIN_SCALE, MAX_SCALE);
    this.drag(left - this.leftOf(x), top - this.topOf(z));
  }

  fit({ left, right, top, bottom, count }: Bounds, minSpan: number): void {
    if (count === 0) return;
    const padded = (span: number): number => Math.max(minSpan, span * FIT_MARGIN);
    this.scale = Math.max(MIN_SCALE, Math.min(this.width / padded(right - left), this.height / padded(bottom - top)));
    this.centreOn({ x: (left + right) / 2, z: (top + bottom) / 2 });
  }
}
