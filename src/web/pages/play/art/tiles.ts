// Water, rocks, walls and doors. Each is painted in a square of `TILE_BOX`.
import type { Pen } from '../scene/sprites.ts';

export const TILE_BOX = 100;
const HALF = TILE_BOX / 2;

/** A tile's neighbours, clockwise from the one to the left. Bit N of `joins` is set if neighbour N is of its kind. */
export const NEIGHBOURS = [
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
] as const;
const [LEFT, ABOVE, RIGHT, BELOW] = [1, 4, 16, 64];

export type TilePainter = (pen: Pen, joins: number, chance: () => number) => void;

/** Fills the tile's part of a rounded patch, whose free edges lie `inset` inside the tiles. */
function fillPatch(pen: Pen, joins: number, inset: number, colour: string): void {
  pen.save();
  pen.translate(HALF, HALF);
  pen.beginPath();
  const edge = inset - HALF;
  for (let corner = 0; corner < 4; corner++, pen.rotate(Math.PI / 2)) {
    const [before, across, after] = [0, 1, 2].map((turn) => (joins >> ((2 * corner + turn) % 8)) & 1);
    if (!before && !after) pen.arc(0, 0, -edge, Math.PI, 1.5 * Math.PI);
    else if (before && after) pen.arc(-HALF, -HALF, across ? 0 : inset, Math.PI / 2, 0, true);
    else pen.lineTo(before ? -HALF : edge, after ? -HALF : edge);
  }
  pen.fillStyle = colour;
  pen.fill();
  pen.restore();
}

function box(pen: Pen, colour: string, left: number, top: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(left, top, width, height, radius);
  pen.fill();
}

export const paintWater: TilePainter = (pen, joins, chance) => {
  for (const [inset, colour] of [
    [0, '#a89a6a'],
    [6, '#c9e2dc'],
    [8, '#62a3b4'],
    [17, '#4b8daa'],
    [28, '#3f7ca0'],
  ] as const)
    fillPatch(pen, joins, inset, colour);
  pen.strokeStyle = '#cfeaf560';
  pen.lineWidth = 1.6;
  for (const top of [24, 56]) pen.stroke(new Path2D(`M${22 + chance() * 34} ${top + chance() * 20}q5 4 10 0q5 4 10 0`));
};

function paintBoulder(pen: Pen, x: number, y: number, radius: number, chance: () => number): void {
  const corners = Array.from({ length: 7 }, (_, index) => {
    const [angle, reach] = [((index + chance() * 0.6) / 7) * 2 * Math.PI, radius * (0.86 + chance() * 0.14)];
    return `${Math.cos(angle) * reach} ${Math.sin(angle) * reach * 0.92}`;
  });
  const outline = new Path2D(`M${corners.join('L')}Z`);
  const face = (dx: number, dy: number, size: number, colour: string): void => {
    pen.save();
    pen.transform(size, 0, 0, size, x + dx * radius, y + dy * radius);
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 3 });
    pen.fill(outline);
    pen.stroke(outline);
    pen.restore();
  };
  face(0.04, 0.12, 1, '#0004');
  face(0, 0, 1, '#2c2d2b');
  face(0, 0, 0.94, '#6f6e68');
  face(-0.05, -0.16, 0.72, '#8e8d84');
  face(-0.16, -0.3, 0.36, '#a6a59a');
}

export const paintRock: TilePainter = (pen, joins, chance) => {
  fillPatch(pen, joins, 2, '#3d4136c0');
  // A boulder between two or four tiles is painted in each of them, and so leaves nothing to chance.
  for (const [index, [dx, dz]] of NEIGHBOURS.entries()) {
    const sharers = dx && dz ? [index - 1, index, (index + 1) % 8] : [index];
    const [x, y] = [HALF * (1 + dx), HALF * (1 + dz)];
    if (sharers.every((bit) => (joins >> bit) & 1)) paintBoulder(pen, x, y, dx && dz ? 31 : 18, () => Math.abs(dx) / 2);
  }
  const within = (radius: number): number => radius + chance() * (TILE_BOX - 2 * radius - 4);
  for (const radius of [22, 34 + chance() * 12, 11 + chance() * 8])
    paintBoulder(pen, within(radius), within(radius), radius, chance);
};

/** Rows of blocks, each shifted by half a block from the last. */
function lay(pen: Pen, top: number, rows: number, height: number, colours: string[], chance: () => number): void {
  for (let row = 0; row < rows; row++)
    for (let left = (row % 2) * -25; left < TILE_BOX; left += HALF) {
      // A block that two tiles share has the same colour in both.
      const colour = colours[left < 0 || left > HALF ? 0 : Math.floor(chance() * colours.length)];
      box(pen, colour, left + 1, top + row * height + 1, HALF - 2, height - 2, 2);
    }
}

/** Its top, and where the ground shows below it, its face. */
export const paintWall: TilePainter = (pen, joins, chance) => {
  const brow = joins & BELOW ? TILE_BOX : 58;
  box(pen, '#6d717a', 0, 0, TILE_BOX, TILE_BOX);
  lay(pen, 0, 4, 25, ['#959aa3', '#8d929c', '#9da1a8'], chance);
  if (brow < TILE_BOX) {
    box(pen, '#33363e', 0, brow, TILE_BOX, TILE_BOX - brow);
    lay(pen, brow, 3, 14, ['#5b5f69', '#535761', '#62656d'], chance);
    box(pen, '#c2c5ca', 0, brow - 3, TILE_BOX, 3);
  }
  if (!(joins & ABOVE)) box(pen, '#23252b', 0, 0, TILE_BOX, 2.5);
  if (!(joins & BELOW)) box(pen, '#23252b', 0, TILE_BOX - 2.5, TILE_BOX, 2.5);
  if (!(joins & LEFT)) box(pen, '#23252b', 0, 0, 2.5, TILE_BOX);
  if (!(joins & RIGHT)) box(pen, '#23252b', TILE_BOX - 2.5, 0, 2.5, TILE_BOX);
};

export const paintOpenDoor: TilePainter = (pen, _, chance) => {
  box(pen, '#4d463a', 0, 0, TILE_BOX, TILE_BOX);
  lay(pen, 0, 2, HALF, ['#7b705c', '#746a57'], chance);
};

export const paintClosedDoor: TilePainter = (pen, joins, chance) => {
  box(pen, '#2a1c10', 0, 0, TILE_BOX, TILE_BOX);
  const [top, bottom] = [joins & ABOVE ? 0 : 3, joins & BELOW ? TILE_BOX : TILE_BOX - 3];
  for (let left = 0; left < TILE_BOX; left += 20)
    box(pen, chance() < 0.5 ? '#8f5d2e' : '#7f5128', left + 1, top, 18, bottom - top);
  for (const band of [18, 70]) {
    box(pen, '#34373d', 0, band, TILE_BOX, 12);
    for (let left = 8; left < TILE_BOX; left += 20) box(pen, '#a9adb5', left, band + 4, 4, 4, 2);
  }
};
