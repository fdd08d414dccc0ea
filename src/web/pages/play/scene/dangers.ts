// Telegraphs, in the scene and on the minimap.
import { extentOf, type Shape, type Spot } from '../../../../base/shape.ts';
import type { SeenDanger } from '../../../../client/seen.ts';
import type { Obstacles } from '../../../../terrain/obstacles.ts';
import type { RenderContext } from './render-context.ts';
import { exposedTo } from './shelter.ts';
import type { Pen } from './sprites.ts';

const RADIANS = Math.PI / 180;
const HARMFUL = { fill: '#f0281c58', rim: '#ff6a55' };
const HARMLESS = { fill: '#3c8cff48', rim: '#8cc4ff' };

export const coloursOf = ({ isHarmless }: SeenDanger): typeof HARMFUL => (isHarmless ? HARMLESS : HARMFUL);

/** Where a shape's origin is on a canvas, and the pixels to a world unit. */
export interface Placement {
  readonly left: number;
  readonly top: number;
  readonly scale: number;
}

/** `share` is how far the outline reaches from the shape's inner edge to its outer one. */
export function traceShape(pen: Pen, shape: Shape, { left, top, scale }: Placement, share = 1): void {
  const { radius, innerRadius, heading, degrees, width } = shape;
  const [inner, outer] = [innerRadius * scale, (innerRadius + (radius - innerRadius) * share) * scale];
  pen.save();
  pen.translate(left, top);
  // A heading of 0 looks along Z, which is down the canvas.
  pen.rotate((90 - heading) * RADIANS);
  pen.beginPath();
  if (width > 0) pen.rect(0, (-width * scale) / 2, radius * share * scale, width * scale);
  else {
    const half = (Math.min(degrees, 360) / 2) * RADIANS;
    pen.arc(0, 0, outer, -half, half);
    // A ring's two rims are not joined.
    if (degrees >= 360) pen.moveTo(-inner, 0);
    pen.arc(0, 0, inner, half, -half, true);
    pen.closePath();
  }
  pen.restore();
}

const exposures = new WeakMap<SeenDanger, { readonly obstacles: Obstacles; readonly outline: Spot[] | undefined }>();

/** Keeps the pen out of whatever is sheltered from the danger. */
function clipToExposed({ game: { obstacles }, pen, camera }: RenderContext, danger: SeenDanger): void {
  if (!obstacles) return;
  if (exposures.get(danger)?.obstacles !== obstacles)
    exposures.set(danger, { obstacles, outline: exposedTo(danger, obstacles) });
  const outline = exposures.get(danger)?.outline;
  if (!outline) return;
  pen.beginPath();
  for (const { x, z } of outline) pen.lineTo(camera.left(x), camera.top(z));
  pen.clip();
}

/** The inner fill grows, and meets the rim at the moment of the strike. An area that lingers stays full. */
export function drawDangers(render: RenderContext): void {
  const { game, pen, camera, nowMs } = render;
  for (const danger of game.model.dangers()) {
    if (!camera.sees(danger, extentOf(danger))) continue;
    pen.save();
    clipToExposed(render, danger);
    const placement = { left: camera.left(danger.x), top: camera.top(danger.z), scale: camera.scale };
    const leftMs = danger.strikesAtMs - nowMs;
    const { fill, rim } = coloursOf(danger);
    pen.fillStyle = fill;
    pen.strokeStyle = rim;
    pen.lineWidth = 3 * camera.density;
    traceShape(pen, danger, placement);
    pen.fill();
    pen.stroke();
    if (leftMs > 0) traceShape(pen, danger, placement, Math.max(0, 1 - leftMs / danger.windUpMs));
    pen.fill();
    pen.restore();
  }
}
