// The tiles that an object of a Tiled map covers.
import type { Spot } from '../../base/shape.ts';
import type { TiledObject } from './tiled-files.ts';

const ELLIPSE_CORNERS = 64;

/** Its corners in the map's pixels. `alignment` is the part of it that its position gives, such as `bottomleft`. */
export function outlineOf(object: TiledObject, alignment: string): { x: number; y: number }[] {
  const { width, height, rotation } = object;
  const left = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? -width : -width / 2;
  const top = alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? -height : -height / 2;
  const corners =
    object.polygon ??
    (object.ellipse
      ? Array.from({ length: ELLIPSE_CORNERS }, (_, index) => {
          const angle = (2 * Math.PI * index) / ELLIPSE_CORNERS;
          return { x: (width / 2) * (1 + Math.cos(angle)), y: (height / 2) * (1 + Math.sin(angle)) };
        })
      : [0, 1, 3, 2].map((corner) => ({ x: left + (corner & 1) * width, y: top + (corner >> 1) * height })));
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return corners.map(({ x, y }) => ({ x: object.x + x * cos - y * sin, y: object.y + x * sin + y * cos }));
}

/** A run of tiles along X. `endX` is the one after its last. */
export type Span = readonly [tileZ: number, firstX: number, endX: number];

/** The rows that a polygon, whose corners are in tiles, has tiles in. The second is the one after the last. */
export function rowsOf(corners: readonly Spot[]): [number, number] {
  const first = corners.reduce((least, { z }) => Math.min(least, z), Number.POSITIVE_INFINITY);
  const end = corners.reduce((most, { z }) => Math.max(most, z), first);
  return corners.length > 0 ? [Math.ceil(first - 0.5), Math.ceil(end - 0.5)] : [0, 0];
}

/** The tiles whose centres are inside it, by the even-odd rule. */
export function spansOf(corners: readonly Spot[]): Span[] {
  const spans: Span[] = [];
  const [first, end] = rowsOf(corners);
  for (let tileZ = first; tileZ < end; tileZ++) {
    const z = tileZ + 0.5;
    const crossings: number[] = [];
    for (const [index, a] of corners.entries()) {
      const b = corners[(index + 1) % corners.length];
      if (a.z <= z !== b.z <= z) crossings.push(Math.ceil(a.x + ((b.x - a.x) * (z - a.z)) / (b.z - a.z) - 0.5));
    }
    crossings.sort((a, b) => a - b);
    for (let index = 0; index < crossings.length; index += 2)
      if (crossings[index] < crossings[index + 1]) spans.push([tileZ, crossings[index], crossings[index + 1]]);
  }
  return spans;
}

export const areaOf = (spans: readonly Span[]): number => spans.reduce((sum, [, first, end]) => sum + end - first, 0);
