import type { Game } from '../game/game.ts';
import type { Camera } from './camera.ts';
import type { Pen, Sprite, Sprites } from './sprites.ts';

/** What each layer of one frame draws with. */
export interface RenderContext {
  readonly game: Game;
  readonly pen: Pen;
  readonly camera: Camera;
  readonly sprites: Sprites;
  readonly nowMs: number;
}

/** Puts the middle of the sprite's lower edge at that pixel. */
export function stand(pen: Pen, sprite: Sprite, left: number, bottom: number): void {
  pen.drawImage(sprite, Math.round(left - sprite.width / 2), Math.round(bottom - sprite.height));
}
