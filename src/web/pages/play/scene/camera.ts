export interface Spot {
  readonly x: number;
  readonly z: number;
}

/** CSS pixels to a world unit. */
export const WIDE_ZOOM = 0.22;
export const NARROW_ZOOM = 0.17;
export const NARROW_WIDTH = 700;
/** A higher pixel density costs more than it improves the picture. */
const MAX_DENSITY = 2;

/** Maps the ground to whole canvas pixels, because copying a sprite is far cheaper than resampling it. */
export class Camera {
  x = 0;
  z = 0;
  width = 0;
  height = 0;
  /** Canvas pixels to a CSS pixel. */
  density = 1;
  /** Canvas pixels to a world unit. */
  scale = WIDE_ZOOM;

  /** Sizes the canvas to the window. Returns whether the scale changed, which invalidates every sprite. */
  fit(canvas: HTMLCanvasElement): boolean {
    const { scale } = this;
    this.density = Math.min(devicePixelRatio, MAX_DENSITY);
    this.scale = this.density * (innerWidth < NARROW_WIDTH ? NARROW_ZOOM : WIDE_ZOOM);
    this.width = Math.round(innerWidth * this.density);
    this.height = Math.round(innerHeight * this.density);
    if (canvas.width !== this.width) canvas.width = this.width;
    if (canvas.height !== this.height) canvas.height = this.height;
    return scale !== this.scale;
  }

  left(x: number): number {
    return Math.round(x * this.scale) - Math.round(this.x * this.scale) + (this.width >> 1);
  }

  top(z: number): number {
    return Math.round(z * this.scale) - Math.round(this.z * this.scale) + (this.height >> 1);
  }

  sees({ x, z }: Spot, margin: number): boolean {
    const reaches = (offset: number, pixels: number): boolean => Math.abs(offset) < pixels / 2 / this.scale + margin;
    return reaches(x - this.x, this.width) && reaches(z - this.z, this.height);
  }

  spotUnder({ clientX, clientY }: { clientX: number; clientY: number }): Spot {
    return {
      x: this.x + (clientX * this.density - this.width / 2) / this.scale,
      z: this.z + (clientY * this.density - this.height / 2) / this.scale,
    };
  }
}
