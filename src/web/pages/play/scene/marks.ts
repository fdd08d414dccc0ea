// What is drawn on the ground, under everyone's feet.

import type { Actor } from './actors.ts';
import type { Spot } from './camera.ts';
import type { RenderContext } from './render-context.ts';

/** Rings round feet are flattened to suit figures seen from the side. An area's circle never is. */
const FLATTENED = 0.42;

export function traceRing({ pen, camera }: RenderContext, { x, z }: Spot, radius: number, flattening = 1): void {
  const pixels = Math.max(0, radius * camera.scale);
  pen.beginPath();
  pen.ellipse(camera.left(x), camera.top(z), pixels, pixels * flattening, 0, 0, 2 * Math.PI);
}

function strokeRing(render: RenderContext, at: Spot, radius: number, colour: string): void {
  traceRing(render, at, radius, FLATTENED);
  render.pen.strokeStyle = colour;
  render.pen.lineWidth = 2 * render.camera.density;
  render.pen.stroke();
}

export function drawRings(render: RenderContext, self: Actor, target: Actor | undefined): void {
  const { game, nowMs } = render;
  if (self.isMoving)
    strokeRing(render, game.runner.goal ?? self.seen.lastMove.to, 60 + 10 * Math.sin(nowMs / 120), '#fff2c2c0');
  strokeRing(render, self, self.size * 0.38, '#ffffffa0');
  if (target) strokeRing(render, target, target.size * 0.45, game.isPrey(target.seen) ? '#ff5a48' : '#ffd978');
}
