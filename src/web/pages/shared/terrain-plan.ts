// Terrain and doors in flat colours, for the minimap and the console's map.
import type { Door } from '../../../terrain/doors.ts';
import { edgeOf, TILE_SIZE } from '../../../terrain/terrain.ts';
import { CHUNK_UNITS, originOf, type TerrainLoader } from './terrain-loader.ts';

const DOOR_COLOUR = '#d08a3c';
const NOT_LOADED = '#ffffff0a';

/** From the world to a canvas. */
export interface Projection {
  leftOf(x: number): number;
  topOf(z: number): number;
}

/** In whole pixels, so that neighbours meet without a seam. */
function boxOf(view: Projection, x: number, z: number, width: number, depth: number): [number, number, number, number] {
  const [left, top] = [Math.round(view.leftOf(x)), Math.round(view.topOf(z))];
  const [right, bottom] = [Math.round(view.leftOf(x + width)), Math.round(view.topOf(z + depth))];
  return [left, top, right - left, bottom - top];
}

export function planChunks(
  pen: CanvasRenderingContext2D,
  view: Projection,
  loader: TerrainLoader,
  chunks: readonly number[],
): void {
  pen.imageSmoothingEnabled = false;
  pen.fillStyle = NOT_LOADED;
  for (const chunk of chunks) {
    const [{ x, z }, picture] = [originOf(chunk), loader.pictureOf(chunk)];
    const box = boxOf(view, x, z, CHUNK_UNITS, CHUNK_UNITS);
    if (picture) pen.drawImage(picture, ...box);
    else pen.fillRect(...box);
  }
}

/** An open one is only outlined. */
export function planDoors(pen: CanvasRenderingContext2D, view: Projection, doors: Iterable<Door>): void {
  Object.assign(pen, { fillStyle: DOOR_COLOUR, strokeStyle: DOOR_COLOUR, lineWidth: 1 });
  for (const { tileX, tileZ, width, depth, isOpen } of doors) {
    const box = boxOf(view, edgeOf(tileX), edgeOf(tileZ), width * TILE_SIZE, depth * TILE_SIZE);
    if (isOpen) pen.strokeRect(...box);
    else pen.fillRect(...box);
  }
}
