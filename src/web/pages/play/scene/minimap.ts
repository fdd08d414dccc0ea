import { planChunks, planDoors } from '../../shared/terrain-plan.ts';
import { isTrainer } from '../art/people.ts';
import { MARKS } from '../art/quests.ts';
import type { Game } from '../game/game.ts';
import type { Actor } from './actors.ts';
import type { Spot } from './camera.ts';
import { coloursOf, traceShape } from './dangers.ts';
import { PORTAL_COLOUR } from './portals.ts';
import { stand } from './render-context.ts';
import { type Pen, paintIcon, type Sprites } from './sprites.ts';

/** Twice its size on the page, to stay sharp. */
export const MINIMAP_PIXELS = 320;
const CENTRE = MINIMAP_PIXELS / 2;
const MARK_PIXELS = 32;

function colourOf(game: Game, { seen }: Actor): string {
  if (seen.kind === 'npc') return isTrainer(seen) ? '#d2a6ff' : '#ffd978';
  if (seen.kind === 'player') return game.model.party.members.includes(seen.cid) ? '#7dffb0' : '#6db8ff';
  return game.isHarmless(seen) ? '#93a386' : '#ef6a5e';
}

/** Everything in the view radius, with the player in the middle. */
export function drawMinimap(pen: Pen, game: Game, sprites: Sprites, actors: readonly Actor[]): void {
  const { position } = game;
  const scale = CENTRE / game.tables.viewRadius;
  const plot = ({ x, z }: Spot, colour: string, size: number): void => {
    pen.fillStyle = colour;
    pen.fillRect(
      Math.round(CENTRE + (x - position.x) * scale - size / 2),
      Math.round(CENTRE + (z - position.z) * scale - size / 2),
      size,
      size,
    );
  };
  pen.clearRect(0, 0, MINIMAP_PIXELS, MINIMAP_PIXELS);
  const { loader } = game.surroundings;
  const view = {
    leftOf: (x: number): number => CENTRE + (x - position.x) * scale,
    topOf: (z: number): number => CENTRE + (z - position.z) * scale,
  };
  if (loader) planChunks(pen, view, loader, loader.chunksAround(position, game.tables.viewRadius));
  planDoors(pen, view, game.model.map.doors.byName.values());
  for (const danger of game.model.dangers()) {
    traceShape(pen, danger, { left: view.leftOf(danger.x), top: view.topOf(danger.z), scale });
    pen.fillStyle = coloursOf(danger).fill;
    pen.strokeStyle = coloursOf(danger).rim;
    pen.fill();
    pen.stroke();
  }
  for (const portal of game.tables.portals) plot(portal.position, PORTAL_COLOUR, 12);
  for (const actor of actors) {
    if (!actor.seen.dead) plot(actor, colourOf(game, actor), actor.seen.cid === game.targetCid ? 12 : 7);
  }
  for (const { seen, x, z } of actors) {
    const mark = game.model.journal.marks.get(seen.cid);
    if (!mark) continue;
    const sprite = sprites.get(`minimap ${mark}`, () => paintIcon(MARKS[mark], MARK_PIXELS));
    // The mark's dot covers the NPC's.
    stand(pen, sprite, view.leftOf(x), view.topOf(z) + MARK_PIXELS / 6);
  }
  plot(position, '#11151a', 15);
  plot(position, '#fff', 10);
}

export function spotOnMinimap(game: Game, { offsetX, offsetY }: MouseEvent, shownSize: number): Spot {
  const { position, tables } = game;
  const away = (offset: number): number => ((2 * offset) / shownSize - 1) * tables.viewRadius;
  return { x: position.x + away(offsetX), z: position.z + away(offsetY) };
}
