// Names, health bars, cast bars and speech.
import { isTrainer } from '../art/people.ts';
import { MARKS } from '../art/quests.ts';
import { BOOK } from '../art/skills.ts';
import { titleOf } from '../game/item-facts.ts';
import { isOwnOrFree } from '../game/orders.ts';
import { type CastProgress, castsInView, shareDone } from '../game/skill-facts.ts';
import type { Actor } from './actors.ts';
import { GROUND_ITEM_UNITS, type GroundItem } from './figures.ts';
import { type RenderContext, stand } from './render-context.ts';
import { paintFigure, paintIcon, type Sprite } from './sprites.ts';

/** More captions would hide a crowd. */
const MAX_CAPTIONED = 40;
const MAX_BARS = 150;
const MAX_NAME_ROWS = 4;

interface Box {
  readonly left: number;
  readonly bottom: number;
  readonly sprite: Sprite;
}

const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.left - b.left) < (a.sprite.width + b.sprite.width) / 2 - a.sprite.height / 2 &&
  Math.abs(a.bottom - b.bottom) < a.sprite.height * 0.8;

const headOf = ({ camera }: RenderContext, { z, height }: Actor): number => camera.top(z - height);

function nameOf({ game, sprites, camera }: RenderContext, { seen }: Actor): Sprite {
  const size = 12 * camera.density;
  if (seen.kind === 'npc') return sprites.text(seen.name, '#ffd978', size);
  if (seen.kind === 'player') {
    const colour = game.model.party.members.includes(seen.cid) ? '#9dffc4' : '#a8d4ff';
    const title = game.model.journal.titleNames.get(seen.titleTid);
    const name = [title && `[${title}]`, seen.name, seen.guildName && `‹${seen.guildName}›`].filter(Boolean).join(' ');
    return sprites.text(name, seen.cid === game.model.cid ? '#fff' : colour, size);
  }
  if (game.isHarmless(seen)) return sprites.text(seen.name, '#d5dcc8', size);
  return sprites.text(
    `${seen.name} · ${seen.level}`,
    seen.level > game.model.self.level + 2 ? '#ff8f80' : '#ffd2b8',
    size,
  );
}

/** `rise` is in CSS pixels above the head. */
function drawBar(render: RenderContext, actor: Actor, rise: number, share: number, colour: string): void {
  const { pen, camera } = render;
  const edge = Math.round(camera.density);
  const width = Math.round(actor.size * camera.scale * 0.7);
  const [left, top] = [camera.left(actor.x) - (width >> 1), headOf(render, actor) - rise * edge];
  pen.fillStyle = '#14110d';
  pen.fillRect(left - edge, top - edge, width + 2 * edge, 6 * edge);
  pen.fillStyle = colour;
  pen.fillRect(left, top, Math.ceil(width * Math.min(share, 1)), 4 * edge);
}

function drawHealthBar(render: RenderContext, actor: Actor): void {
  const { hp, maxHp, kind } = actor.seen;
  drawBar(render, actor, 4, hp / maxHp, kind === 'player' ? '#6fd47f' : '#ef5a4c');
}

function drawCastBar(render: RenderContext, actor: Actor, cast: CastProgress | undefined): void {
  if (cast) drawBar(render, actor, -2, shareDone(cast, render.nowMs), '#ffc94d');
}

/** A quest's mark, or else a trainer's book. */
function drawNpcMark(render: RenderContext, actor: Actor): void {
  const { game, pen, camera, sprites, nowMs } = render;
  const mark = game.model.journal.marks.get(actor.seen.cid);
  if (!mark && !isTrainer(actor.seen)) return;
  const size = Math.round((mark ? 34 : 28) * camera.density);
  const sprite = sprites.get(`mark ${mark}`, () =>
    mark ? paintIcon(MARKS[mark], size) : paintFigure(BOOK, size, 'right'),
  );
  const bob = mark && mark !== 'running' ? 2 + 2 * Math.sin(nowMs / 250) : 0;
  stand(pen, sprite, camera.left(actor.x), headOf(render, actor) - (21 + bob) * camera.density);
}

/**
 * Where names overlap, the target's wins, then the one nearest the player. A player's name moves up instead of hiding.
 */
export function drawCaptions(
  render: RenderContext,
  actors: readonly Actor[],
  groundItems: readonly GroundItem[],
): void {
  const { game, pen, camera, sprites } = render;
  const isFocus = ({ seen }: Actor): boolean => seen.cid === game.model.cid || seen.cid === game.targetCid;
  const ranked = actors
    .filter(({ seen }) => !seen.dead || seen.kind === 'player')
    .map((actor) => ({
      actor,
      rank: actor.seen.cid === game.targetCid ? 0 : (actor.x - camera.x) ** 2 + (actor.z - camera.z) ** 2 + 1,
    }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ actor }) => actor);

  const barred = ranked.filter((actor) => actor.seen.hp < actor.seen.maxHp || (isFocus(actor) && actor.seen.maxHp > 0));
  for (const actor of barred.slice(0, MAX_BARS).reverse()) drawHealthBar(render, actor);
  const casts = castsInView(game);
  for (const actor of ranked.slice(0, MAX_BARS)) {
    drawCastBar(render, actor, casts.get(actor.seen.cid));
    if (actor.seen.kind === 'npc') drawNpcMark(render, actor);
  }

  const placed: Box[] = [];
  const place = (wanted: Box, rows = 1): void => {
    const box = Array.from({ length: rows }, (_, row) => ({
      ...wanted,
      bottom: wanted.bottom - row * wanted.sprite.height,
    })).find((candidate) => !placed.some((other) => overlap(candidate, other)));
    if (!box) return;
    placed.push(box);
    stand(pen, box.sprite, box.left, box.bottom);
  };
  for (const actor of ranked.slice(0, MAX_CAPTIONED)) {
    const bottom = headOf(render, actor) - 5 * camera.density;
    const rows = actor.seen.kind === 'player' ? MAX_NAME_ROWS : 1;
    place({ sprite: nameOf(render, actor), left: camera.left(actor.x), bottom }, rows);
  }
  for (const groundItem of groundItems.filter((candidate) => isOwnOrFree(game, candidate)).slice(0, MAX_CAPTIONED)) {
    const sprite = sprites.text(titleOf(game, groundItem), '#fff2c2', 11 * camera.density);
    place({
      sprite,
      left: camera.left(groundItem.position.x),
      bottom: camera.top(groundItem.position.z + GROUND_ITEM_UNITS / 2) + sprite.height,
    });
  }
}

export function drawSpeech(render: RenderContext, actors: readonly Actor[]): void {
  const { pen, camera, sprites, nowMs } = render;
  for (const actor of actors.filter(({ speech }) => speech && speech.untilMs > nowMs).slice(0, MAX_CAPTIONED)) {
    const bubble = sprites.text(actor.speech?.text ?? '', '#221a05', 12 * camera.density, '#f4ecd8ee');
    stand(pen, bubble, camera.left(actor.x), headOf(render, actor) - 24 * camera.density);
  }
}
