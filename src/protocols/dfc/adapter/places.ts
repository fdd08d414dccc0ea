// DFC's ground is x and y, and ours is x and z.

import type { Point } from '../../../tables/content.ts';
import type { Place } from '../codec/updates.ts';

/** Our units per DFC unit. DFC's run of 2.078 a step is then 598 a second, just within our 600. */
export const SCALE = 9.5;
export const ZONE = { name: 'town', id: 1, seed: 1 };

export const placeOf = ({ x, y, z }: Point): Place => ({ x: x / SCALE, y: z / SCALE, z: y / SCALE });

export const pointOf = ({ x, y }: Pick<Place, 'x' | 'y'>, height: number): Point => ({
  x: x * SCALE,
  y: height,
  z: y * SCALE,
});

export function headingOf(from: Point, to: Point): number {
  return ((Math.atan2(from.x - to.x, to.z - from.z) * 180) / Math.PI + 360) % 360;
}
