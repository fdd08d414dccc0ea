// The server sends no view of a portal, so the page places them from the tables.
import type { PortalInfo } from '../../../contracts.ts';
import { type Drawing, oval } from '../art/drawing.ts';
import type { Game } from '../game/game.ts';
import { ARMS_LENGTH, approach } from '../game/orders.ts';
import type { Spot } from './camera.ts';
import { type RenderContext, stand } from './render-context.ts';
import { FEET, paintFigure } from './sprites.ts';

export const PORTAL_COLOUR = '#5ff0e6';
const PORTAL_UNITS = 440;
const LABEL_PIXELS = 12;

const ARCH: Drawing = [
  ['#8d949c', 'M11 57V27a21 22 0 0 1 42 0v30Z'],
  ['#1f8f9c', 'M19 57V28a13 15 0 0 1 26 0v29Z'],
  [PORTAL_COLOUR, oval(32, 37, 8, 14), 2],
  ['#e6fffc', oval(32, 37, 3, 7), 2],
];

export function drawPortals({ game, pen, camera, sprites }: RenderContext): void {
  const size = Math.round(PORTAL_UNITS * camera.scale);
  for (const { label, position } of game.tables.portals) {
    if (!camera.sees(position, PORTAL_UNITS)) continue;
    const [left, bottom] = [camera.left(position.x), camera.top(position.z) + size * (1 - FEET)];
    const arch = sprites.get('portal', () => paintFigure(ARCH, size, 'right'));
    stand(pen, arch, left, bottom);
    stand(pen, sprites.text(label, PORTAL_COLOUR, LABEL_PIXELS * camera.density), left, bottom - size);
  }
}

export function portalAt({ tables }: Game, { x, z }: Spot): PortalInfo | undefined {
  const half = PORTAL_UNITS / 2;
  return tables.portals.find(({ position }) => Math.hypot(position.x - x, position.z - half - z) <= half);
}

/** The server answers with a dialog of the destinations. */
export function usePortal(game: Game, { position }: PortalInfo): void {
  approach(game, position, 2 * ARMS_LENGTH, () => game.client.talk.say('/portal'));
}
