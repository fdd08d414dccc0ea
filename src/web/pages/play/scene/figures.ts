import type { SeenItem } from '../../../../client/seen.ts';
import { drawCharacter } from '../art/characters.ts';
import { drawItem } from '../art/items.ts';
import { isOwnOrFree } from '../game/orders.ts';
import type { Actor } from './actors.ts';
import type { Spot } from './camera.ts';
import { type RenderContext, stand } from './render-context.ts';
import { FEET, type Pose, paintFigure } from './sprites.ts';

export type GroundItem = SeenItem & { readonly position: Spot };

export const GROUND_ITEM_UNITS = 140;
const SWING_MS = 220;
const FLASH_MS = 110;
const STRIDE_MS = 95;

function poseOf({ seen, facing, struckAtMs }: Actor, nowMs: number): Pose {
  if (seen.dead) return 'fallen';
  return nowMs - struckAtMs < FLASH_MS ? `struck ${facing}` : facing;
}

export function drawFigure({ game, pen, camera, sprites, nowMs }: RenderContext, actor: Actor): void {
  const { seen } = actor;
  const size = Math.round(actor.size * camera.scale);
  const pose = poseOf(actor, nowMs);
  const sprite = sprites.get(actor.look + pose, () =>
    paintFigure(drawCharacter(seen, game.isHarmless(seen)), size, pose),
  );
  const swing = (nowMs - actor.swungAtMs) / SWING_MS;
  const lunge = swing < 1 ? Math.sin(swing * Math.PI) * size * (actor.facing === 'right' ? 0.18 : -0.18) : 0;
  const hop = actor.isMoving ? Math.abs(Math.sin(nowMs / STRIDE_MS + seen.cid)) * size * 0.06 : 0;
  stand(pen, sprite, camera.left(actor.x) + lunge, camera.top(actor.z) + size * (1 - FEET) - hop);
}

export function drawGroundItem({ game, pen, camera, sprites, nowMs }: RenderContext, groundItem: GroundItem): void {
  const { tid, iid, position } = groundItem;
  const size = Math.round(GROUND_ITEM_UNITS * camera.scale);
  const sprite = sprites.get(`item ${tid}`, () => paintFigure(drawItem(tid, game.itemInfo(tid)), size, 'right'));
  const isInviting = isOwnOrFree(game, groundItem);
  const bob = isInviting ? Math.sin(nowMs / 260 + iid) * size * 0.07 : 0;
  pen.globalAlpha = isInviting ? 1 : 0.55;
  stand(pen, sprite, camera.left(position.x), camera.top(position.z) + size / 2 + bob);
  pen.globalAlpha = 1;
}
