import { centreOf, Terrain, Tile, tileOf } from '../../src/terrain/terrain.ts';

const TILES = { '#': Tile.wall, '~': Tile.water };

/** The centre of a tile, counted from the one at the origin. */
export const tile = (x: number, z: number, from = 0) => ({
  x: centreOf(tileOf(from) + x),
  y: 0,
  z: centreOf(tileOf(from) + z),
});

/** `#` is a wall, `~` water, `D` the door "door", and any other letter a place of that name. Its corner is at `from`, `from`. */
export function drawMap(drawing: string, from = 0) {
  const [terrain, places, doors] = [new Terrain(), new Map(), []];
  for (const [z, row] of drawing.trim().split(/\s+/).entries())
    for (const [x, sign] of row.split('').entries()) {
      const [tileX, tileZ] = [tileOf(from) + x, tileOf(from) + z];
      terrain.set(tileX, tileZ, TILES[sign] ?? Tile.open);
      if (sign === 'D') doors.push({ name: 'door', tileX, tileZ, width: 1, depth: 1, isOpen: false });
      else if (/\w/.test(sign)) places.set(sign, tile(x, z, from));
    }
  return { terrain, places, doors, regions: new Map() };
}

/** A Tiled map of 16-pixel tiles, whose corner is at 0, 0 unless `properties` say otherwise. */
export const tiledMap = (layers: object[], properties = {}, fields = {}) =>
  JSON.stringify({
    orientation: 'orthogonal',
    tilewidth: 16,
    tileheight: 16,
    properties: Object.entries({ originX: 0, originZ: 0, ...properties }).map(([name, value]) => ({ name, value })),
    layers,
    ...fields,
  });

/** A layer with a wall for each `#`. */
export function wallLayer(drawing: string) {
  const rows = drawing.trim().split(/\s+/);
  const data = rows.flatMap((row) => row.split('').map((sign) => Number(sign === '#')));
  return { type: 'tilelayer', name: 'Walls', width: rows[0].length, height: rows.length, data };
}

export const objectLayer = (...objects: object[]) => ({ type: 'objectgroup', name: 'Things', objects });
