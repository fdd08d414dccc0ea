import type { Obstacles } from '../../../../terrain/obstacles.ts';
import { edgeOf, TILE_SIZE, Tile, tileOf } from '../../../../terrain/terrain.ts';
import {
  NEIGHBOURS,
  paintClosedDoor,
  paintOpenDoor,
  paintRock,
  paintWall,
  paintWater,
  TILE_BOX,
  type TilePainter,
} from '../art/tiles.ts';
import { seededChance } from './ground.ts';
import type { RenderContext } from './render-context.ts';
import { paint } from './sprites.ts';

const VARIANTS = 6;
const [CLOSED_DOOR, OPEN_DOOR] = [-1, -2];
const PAINTERS: Readonly<Record<number, TilePainter | undefined>> = {
  [Tile.water]: paintWater,
  [Tile.rock]: paintRock,
  [Tile.wall]: paintWall,
  [CLOSED_DOOR]: paintClosedDoor,
  [OPEN_DOOR]: paintOpenDoor,
};

function kindAt(obstacles: Obstacles, tileX: number, tileZ: number): number {
  const [tile, door] = [obstacles.terrain.tileAt(tileX, tileZ), obstacles.doors.at(tileX, tileZ)];
  if (tile !== Tile.open || !door) return tile;
  return obstacles.isDoorOpen(door) ? OPEN_DOOR : CLOSED_DOOR;
}

/** Each tile in view that is not open ground. None reaches beyond its square, so none hides anybody. */
export function drawTiles({ game: { obstacles }, pen, camera, sprites }: RenderContext): void {
  if (!obstacles) return;
  const size = Math.ceil(TILE_SIZE * camera.scale);
  const first = camera.spotUnder({ clientX: 0, clientY: 0 });
  for (let tileZ = tileOf(first.z); camera.top(edgeOf(tileZ)) < camera.height; tileZ++)
    for (let tileX = tileOf(first.x); camera.left(edgeOf(tileX)) < camera.width; tileX++) {
      const kind = kindAt(obstacles, tileX, tileZ);
      const painter = PAINTERS[kind];
      if (!painter) continue;
      let joins = 0;
      for (const [bit, [dx, dz]] of NEIGHBOURS.entries())
        if (kindAt(obstacles, tileX + dx, tileZ + dz) === kind) joins |= 1 << bit;
      const variant = (Math.imul(tileX * 7_919 + tileZ, tileX + tileZ * 104_729) >>> 11) % VARIANTS;
      const sprite = sprites.get(`tile ${kind} ${joins} ${variant}`, () =>
        paint(size, size, (own) => {
          own.scale(size / TILE_BOX, size / TILE_BOX);
          painter(own, joins, seededChance(123_456_789 * (variant + 1)));
        }),
      );
      pen.drawImage(sprite, camera.left(edgeOf(tileX)), camera.top(edgeOf(tileZ)));
    }
}
