// Open ground, which has nothing that looks as if it were in the way.
import type { Camera, Spot } from './camera.ts';
import { type Pen, paint, type Sprite, type Sprites } from './sprites.ts';

const TILE_UNITS = 4_600;
/** The tile is designed at this size, whatever it is painted at. */
const DESIGN = 1_000;
const CLEARING_UNITS = 2_300;
/** Along the side of a tile, which makes each half of one of the terrain's tiles. */
const FLAGSTONES = 23;
const PATCHES = ['#6f9a4c', '#3f6b3c', '#7d9a50', '#467a48'];
const PETALS = ['#f4ecd8', '#f2d264', '#d9a5d8'];

/** Park and Miller's generator, so that the meadow is the same at every visit. */
export function seededChance(seed = 20_011): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function blot(pen: Pen, x: number, y: number, radius: number, colour: string, opacity: string, core = 0): void {
  const fade = pen.createRadialGradient(x, y, core * radius, x, y, radius);
  fade.addColorStop(0, colour + opacity);
  fade.addColorStop(1, `${colour}00`);
  pen.fillStyle = fade;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

function paintMeadow(size: number): Sprite {
  const chance = seededChance();
  const inside = (): number => 10 + chance() * (DESIGN - 20);
  return paint(size, size, (pen) => {
    pen.fillStyle = '#547f43';
    pen.fillRect(0, 0, size, size);
    pen.scale(size / DESIGN, size / DESIGN);
    for (let index = 0; index < 70; index++) {
      const [x, y, radius] = [chance() * DESIGN, chance() * DESIGN, 50 + chance() * 120];
      // Repeated across each edge, so that tiles meet without a seam.
      for (const dx of [-DESIGN, 0, DESIGN]) {
        for (const dy of [-DESIGN, 0, DESIGN]) blot(pen, x + dx, y + dy, radius, PATCHES[index % PATCHES.length], '80');
      }
    }
    pen.lineWidth = 1.3;
    for (let index = 0; index < 700; index++) {
      pen.strokeStyle = index % 2 ? '#2f562f70' : '#9cc26a60';
      pen.stroke(new Path2D(`M${inside()} ${inside()}l-3-5m5 5v-8m2 8l3-5`));
    }
    for (let index = 0; index < 45; index++) {
      const [x, y] = [inside(), inside()];
      pen.strokeStyle = `${PETALS[index % PETALS.length]}b0`;
      pen.lineWidth = 3;
      pen.stroke(new Path2D(`M${x} ${y}h.1m6 3h.1m-9 4h.1`));
    }
  });
}

function paintClearing(size: number): Sprite {
  const chance = seededChance();
  return paint(size, size, (pen) => {
    pen.scale(size / DESIGN, size / DESIGN);
    blot(pen, DESIGN / 2, DESIGN / 2, DESIGN / 2, '#a08d62', 'e0', 0.55);
    for (let index = 0; index < 110; index++) {
      const [angle, distance] = [chance() * 2 * Math.PI, Math.sqrt(chance()) * DESIGN * 0.36];
      pen.fillStyle = index % 2 ? '#c2b48e60' : '#7b6c4a40';
      pen.beginPath();
      pen.roundRect(
        DESIGN / 2 + Math.cos(angle) * distance,
        DESIGN / 2 + Math.sin(angle) * distance,
        20 + chance() * 18,
        17,
        7,
      );
      pen.fill();
    }
  });
}

function paintFlagstones(size: number): Sprite {
  const chance = seededChance();
  const side = DESIGN / FLAGSTONES;
  return paint(size, size, (pen) => {
    pen.fillStyle = '#2f3431';
    pen.fillRect(0, 0, size, size);
    pen.scale(size / DESIGN, size / DESIGN);
    for (let index = 0; index < FLAGSTONES ** 2; index++) {
      pen.fillStyle = `hsl(${110 + chance() * 60} 5% ${24 + chance() * 4}%)`;
      pen.beginPath();
      pen.roundRect(
        (index % FLAGSTONES) * side + 0.8,
        Math.floor(index / FLAGSTONES) * side + 0.8,
        side - 1.6,
        side - 1.6,
        3,
      );
      pen.fill();
    }
    for (let index = 0; index < 24; index++)
      blot(pen, 80 + chance() * (DESIGN - 160), 80 + chance() * (DESIGN - 160), 30 + chance() * 50, '#4a6a3c', '48');
  });
}

function cover(pen: Pen, camera: Camera, sprites: Sprites, key: string, paintTile: (size: number) => Sprite): void {
  const size = Math.round(TILE_UNITS * camera.scale);
  const tile = sprites.get(key, () => paintTile(size));
  const first = (origin: number): number => (((origin % size) + size) % size) - size;
  for (let left = first(camera.left(0)); left < camera.width; left += size) {
    for (let top = first(camera.top(0)); top < camera.height; top += size) pen.drawImage(tile, left, top);
  }
}

/** The ground of an instance. */
export function drawFloor(pen: Pen, camera: Camera, sprites: Sprites): void {
  cover(pen, camera, sprites, 'flagstones', paintFlagstones);
}

/** Grass, trodden bare at each of `clearings`. */
export function drawGround(pen: Pen, camera: Camera, sprites: Sprites, clearings: readonly Spot[]): void {
  cover(pen, camera, sprites, 'meadow', paintMeadow);
  for (const { x, z } of clearings) {
    const clearing = sprites.get('clearing', () => paintClearing(CLEARING_UNITS * camera.scale));
    pen.drawImage(clearing, camera.left(x - CLEARING_UNITS / 2), camera.top(z - CLEARING_UNITS / 2));
  }
}
