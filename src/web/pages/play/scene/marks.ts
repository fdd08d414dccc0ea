// What is drawn on the ground, under everyone's feet.
import type { Spot } from './camera.ts';
import type { Actor } from './cast.ts';
import type { Stage } from './stage.ts';

/** Rings round feet are flattened to suit figures seen from the side. An area's circle never is. */
const FLATTENED = 0.42;

export function traceRing({ pen, camera }: Stage, { x, z }: Spot, radius: number, flattening = 1): void {
  const pixels = Math.max(0, radius * camera.scale);
  pen.beginPath();
  pen.ellipse(camera.left(x), camera.top(z), pixels, pixels * flattening, 0, 0, 2 * Math.PI);
}

function strokeRing(stage: Stage, at: Spot, radius: number, colour: string): void {
  traceRing(stage, at, radius, FLATTENED);
  stage.pen.strokeStyle = colour;
  stage.pen.lineWidth = 2 * stage.camera.density;
  stage.pen.stroke();
}

/** The inner disc grows, and meets the rim at the moment of the strike. */
export function drawDangers(stage: Stage): void {
  const { game, pen, camera, nowMs } = stage;
  for (const danger of game.model.dangers()) {
    pen.fillStyle = '#f0281c58';
    pen.strokeStyle = '#ff6a55';
    pen.lineWidth = 3 * camera.density;
    traceRing(stage, danger, danger.radius);
    pen.fill();
    pen.stroke();
    traceRing(stage, danger, danger.radius * (1 - (danger.strikesAtMs - nowMs) / danger.windUpMs));
    pen.fill();
  }
}

export function drawRings(stage: Stage, self: Actor, target: Actor | undefined): void {
  const { game, nowMs } = stage;
  if (self.isMoving) strokeRing(stage, self.seen.trip.to, 60 + 10 * Math.sin(nowMs / 120), '#fff2c2c0');
  strokeRing(stage, self, self.size * 0.38, '#ffffffa0');
  if (target) strokeRing(stage, target, target.size * 0.45, game.isPrey(target.seen) ? '#ff5a48' : '#ffd978');
}
