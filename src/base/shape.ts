// Areas on the ground. A heading is in degrees, as clients have it: 0 looks along Z, and 90 along X.

export interface Spot {
  readonly x: number;
  readonly z: number;
}

/** A circle, a ring or a cone around `x` and `z`. With a `width` it is a line from there, and `radius` is its length. */
export interface Shape extends Spot {
  readonly radius: number;
  readonly innerRadius: number;
  readonly heading: number;
  /** A cone's whole opening, and otherwise 360. */
  readonly degrees: number;
  readonly width: number;
}

const RADIANS = Math.PI / 180;
/** Keeps rounding from deciding about one who stands exactly on an edge. */
const SLACK = 1e-6;

export function circle({ x, z }: Spot, radius: number): Shape {
  return { x, z, radius, innerRadius: 0, heading: 0, degrees: 360, width: 0 };
}

/** From 0 up to 360. */
export function headingTo(from: Spot, to: Spot): number {
  return (Math.atan2(to.x - from.x, to.z - from.z) / RADIANS + 360) % 360;
}

/** From 0 to 180. */
export function angleBetween(heading: number, other: number): number {
  return Math.abs(((((heading - other) % 360) + 540) % 360) - 180);
}

export function stepFrom({ x, z }: Spot, heading: number, distance: number): Spot {
  return { x: x + distance * Math.sin(heading * RADIANS), z: z + distance * Math.cos(heading * RADIANS) };
}

/** No part of the shape is farther than this from its `x` and `z`. */
export function extentOf({ radius, width }: Shape): number {
  return Math.hypot(radius, width / 2);
}

export function contains(shape: Shape, x: number, z: number): boolean {
  const { radius, innerRadius, heading, degrees, width } = shape;
  const [dx, dz] = [x - shape.x, z - shape.z];
  if (width > 0) {
    const [sin, cos] = [Math.sin(heading * RADIANS), Math.cos(heading * RADIANS)];
    const [along, across] = [dx * sin + dz * cos, dx * cos - dz * sin];
    return along >= -SLACK && along <= radius + SLACK && Math.abs(across) <= width / 2 + SLACK;
  }
  const squared = dx * dx + dz * dz;
  if (squared > radius * radius || squared < innerRadius * innerRadius) return false;
  return degrees >= 360 || squared === 0 || angleBetween(headingTo(shape, { x, z }), heading) <= degrees / 2 + SLACK;
}
