import { planChunks, planDoors } from '../../shared/terrain-plan.ts';
import { formatNumber } from '../format.ts';
import type { Camera } from './camera.ts';
import type { Dots } from './dots.ts';
import type { MapState } from './map-state.ts';

const GROUND = '#0d1317';
const MIN_GRID_PX = 90;
const MAX_THREAT_LINES = 8;
/** With more in view, a tile is about a pixel or less, and none is loaded. */
const MAX_CHUNKS_LOADED = 100;
const PATH_COLOUR = '#7dffb0';

export function paintWorld(context: CanvasRenderingContext2D, mapState: MapState, dots: Dots): void {
  paintGround(context, mapState.camera, () => paintTerrain(context, mapState));
  dots.paint(context, mapState);
  paintSelection(context, mapState);
}

function paintTerrain(context: CanvasRenderingContext2D, { camera, layout, loader }: MapState): void {
  if (loader) {
    const chunks = loader.chunksAround(camera, camera.width / 2 / camera.scale, camera.height / 2 / camera.scale);
    if (chunks.length <= MAX_CHUNKS_LOADED) loader.load(chunks);
    planChunks(context, camera, loader, chunks);
  }
  planDoors(context, camera, layout.doors);
}

/** Fits the canvas to the camera, and leaves only the grid on it, over whatever `paintUnder` paints. */
export function paintGround(context: CanvasRenderingContext2D, camera: Camera, paintUnder?: () => void): void {
  const [width, height] = [camera.width, camera.height].map((px) => Math.round(px * devicePixelRatio));
  if (context.canvas.width !== width || context.canvas.height !== height)
    Object.assign(context.canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.imageSmoothingEnabled = false;
  context.fillStyle = GROUND;
  context.fillRect(0, 0, width, height);
  paintUnder?.();
  paintGrid(context, camera);
}

function paintGrid(context: CanvasRenderingContext2D, camera: Camera): void {
  const minStep = MIN_GRID_PX / camera.scale;
  const power = 10 ** Math.floor(Math.log10(minStep));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= minStep) ?? 10);
  const corner = camera.spotAt(0, 0);
  const rule = (left: number, top: number, width: number, height: number): void => {
    context.fillStyle = '#8fc0ff1a';
    context.fillRect(left, top, width, height);
    context.fillStyle = '#6f7d8a';
  };
  context.font = '10px system-ui, sans-serif';
  context.textAlign = 'left';
  // Adding 0 keeps a label from reading -0.
  for (let x = Math.ceil(corner.x / step) * step + 0; camera.leftOf(x) < camera.width; x += step) {
    const left = Math.round(camera.leftOf(x));
    rule(left, 0, 1, camera.height);
    context.fillText(`x ${formatNumber(x)}`, left + 4, camera.height - 5);
  }
  for (let z = Math.ceil(corner.z / step) * step + 0; camera.topOf(z) < camera.height - 20; z += step) {
    const top = Math.round(camera.topOf(z));
    rule(0, top, camera.width, 1);
    context.fillText(`z ${formatNumber(z)}`, 4, top - 4);
  }
}

function paintSelection(context: CanvasRenderingContext2D, { camera, snapshot, selection }: MapState): void {
  const spot = selection && snapshot.find(selection.id);
  if (!spot) return;
  const [left, top] = [camera.leftOf(spot.x), camera.topOf(spot.z)];
  context.lineWidth = 2;
  context.strokeStyle = PATH_COLOUR;
  context.beginPath();
  for (const { x, z } of [spot, ...(selection.path ?? [])]) context.lineTo(camera.leftOf(x), camera.topOf(z));
  context.stroke();

  context.lineWidth = 1.5;
  context.strokeStyle = '#ff5a5299';
  context.beginPath();
  for (const { id } of selection.details?.threats.slice(0, MAX_THREAT_LINES) ?? []) {
    const attacker = snapshot.find(id);
    if (!attacker) continue;
    context.moveTo(left, top);
    context.lineTo(camera.leftOf(attacker.x), camera.topOf(attacker.z));
  }
  context.stroke();

  context.strokeStyle = '#fff';
  context.beginPath();
  context.arc(left, top, 10, 0, 2 * Math.PI);
  context.stroke();

  paintLabel(context, selection.details?.name ?? '', left, top - 17, '#fff');
}

export function paintLabel(
  context: CanvasRenderingContext2D,
  text: string,
  left: number,
  top: number,
  colour: string,
): void {
  context.font = '600 13px system-ui, sans-serif';
  context.textAlign = 'center';
  context.lineJoin = 'round';
  context.lineWidth = 4;
  context.strokeStyle = GROUND;
  context.strokeText(text, left, top);
  context.fillStyle = colour;
  context.fillText(text, left, top);
}
