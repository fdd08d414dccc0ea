// All art is SVG paths in a square box, so the canvas and the page can show the same drawing.

export const BOX = 64;
export const OUTLINE = '#1a1712';
export const OUTLINE_WIDTH = 1.3;

/** Filled and outlined; or, with a width, a line of that colour. */
export type Shape = readonly [colour: string, path: string, lineWidth?: number];
export type Drawing = readonly Shape[];

export const STEEL = '#cfd8e0';
export const WOOD = '#8a5a32';
export const GOLD = '#f0c24f';
export const IVORY = '#f4ecd8';

export function oval(x: number, y: number, radiusX: number, radiusY = radiusX): string {
  const half = `a${radiusX} ${radiusY} 0 1 0`;
  return `M${x - radiusX} ${y}${half} ${2 * radiusX} 0${half} ${-2 * radiusX} 0Z`;
}

export const dot = (colour: string, x: number, y: number, size: number): Shape => [colour, `M${x} ${y}h.01`, size];

/** Steps of the golden angle keep neighbouring TIDs far apart in colour. */
export const hueOf = (tid: number): number => Math.round(tid * 137.5) % 360;

export const tint = (hue: number, lightness: number, saturation = 45): string =>
  `hsl(${hue} ${saturation}% ${lightness}%)`;
