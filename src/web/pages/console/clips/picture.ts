// Paints one moment of a clip.
import type { ClipEventOf } from '../../../../client/spectator/events.ts';
import type { Figure } from '../../../../client/spectator/playback.ts';
import { MapMark } from '../../../../contracts/inspector.ts';
import { formatNumber } from '../format.ts';
import type { Camera, Spot } from '../map/camera.ts';
import { MARK_STYLES, type MarkStyle } from '../map/marks.ts';
import { paintGround, paintLabel } from '../map/painter.ts';
import type { ClipPlayer } from './clip-player.ts';

const HIT_MS = 1_000;
const HIT_RISE_PX = 30;
/** Pixels per unit. When zoomed out further, the names of NPCs and idle monsters would hide the scene. */
const ALL_NAMES_SCALE = 0.15;
const MAX_BUBBLE_LENGTH = 48;
const HIT_COLOUR = '#ff5a52';

type Context = CanvasRenderingContext2D;

const pixelOf = (camera: Camera, { x, z }: Spot): [number, number] => [camera.leftOf(x), camera.topOf(z)];

function styleOf({ isDead, role }: Figure): MarkStyle {
  const deadMark = role === 'player' ? MapMark.deadPlayer : MapMark.corpse;
  return MARK_STYLES.find(({ mark }) => mark === (isDead ? deadMark : MapMark[role])) as MarkStyle;
}

export function paintPicture(context: Context, clipPlayer: ClipPlayer): void {
  const { camera, clip, figures, followedId, playback } = clipPlayer;
  const { radius, subject } = clip.header;
  const byId = new Map(figures.map((figure) => [figure.id, figure]));
  paintGround(context, camera);
  const focus = subject.kind === 'place' ? subject : byId.get(subject.id)?.at;
  if (focus) ring(context, pixelOf(camera, focus), radius * camera.scale, '#36424f');

  const hits = playback.recent.filter((event) => event.kind === 'hit');
  const fighters = new Set(hits.flatMap(({ id, sourceId }) => [id, sourceId]));
  const playersLast = figures.toSorted((a, b) => Number(a.role === 'player') - Number(b.role === 'player'));
  for (const figure of playersLast) {
    if (!camera.sees(figure.at)) continue;
    const { id, role } = figure;
    const isNamed = role === 'player' || id === followedId || fighters.has(id) || camera.scale >= ALL_NAMES_SCALE;
    paintFigure(context, camera, figure, isNamed);
    if (id === followedId) ring(context, pixelOf(camera, figure.at), 9, '#fff');
  }
  for (const hit of hits) paintHit(context, clipPlayer, hit, byId);
  const lastLines = new Map(playback.recent.flatMap((line) => (line.kind === 'line' ? [[line.id, line.text]] : [])));
  for (const [id, text] of lastLines) {
    const speaker = byId.get(id);
    if (!speaker) continue;
    const [[left, top], letters] = [pixelOf(camera, speaker.at), Array.from(text)];
    const shown = letters.length > MAX_BUBBLE_LENGTH ? `${letters.slice(0, MAX_BUBBLE_LENGTH).join('')}…` : text;
    paintLabel(context, shown, left, top - 30, '#f2e86d');
  }
}

function paintFigure(context: Context, camera: Camera, figure: Figure, isNamed: boolean): void {
  const { colour, radius } = styleOf(figure);
  const [left, top] = pixelOf(camera, figure.at);
  if (figure.to) rule(context, [left, top], pixelOf(camera, figure.to), `${colour}44`);
  context.fillStyle = colour;
  context.beginPath();
  context.arc(left, top, radius, 0, 2 * Math.PI);
  context.fill();
  // Players' names go above and the others' below, so that two in a fight can both be read.
  const drop = figure.role === 'player' ? -13 : 20;
  if (isNamed) paintLabel(context, figure.isDead ? `${figure.name} †` : figure.name, left, top + drop, colour);
}

function paintHit(context: Context, clipPlayer: ClipPlayer, hit: ClipEventOf<'hit'>, byId: Map<number, Figure>): void {
  const { camera, playback } = clipPlayer;
  const [target, source, age] = [byId.get(hit.id), byId.get(hit.sourceId), (playback.nowMs - hit.atMs) / HIT_MS];
  if (!target || age >= 1) return;
  const [left, top] = pixelOf(camera, target.at);
  if (source) rule(context, pixelOf(camera, source.at), [left, top], HIT_COLOUR);
  const text = hit.amount > 0 ? `−${formatNumber(hit.amount)}${hit.outcome === 'critical' ? '!' : ''}` : hit.outcome;
  paintLabel(context, text, left + 36, top + 4 - HIT_RISE_PX * age, hit.amount > 0 ? HIT_COLOUR : '#9aa6b2');
}

function stroke(context: Context, colour: string, trace: () => void): void {
  context.lineWidth = 1.5;
  context.strokeStyle = colour;
  context.beginPath();
  trace();
  context.stroke();
}

function ring(context: Context, centre: [number, number], radius: number, colour: string): void {
  stroke(context, colour, () => context.arc(...centre, radius, 0, 2 * Math.PI));
}

function rule(context: Context, from: [number, number], to: [number, number], colour: string): void {
  stroke(context, colour, () => {
    context.moveTo(...from);
    context.lineTo(...to);
  });
}
