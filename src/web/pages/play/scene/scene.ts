import type { Game } from '../game/game.ts';
import { Camera, type Spot } from './camera.ts';
import { drawCaptions, drawSpeech } from './captions.ts';
import { type Actor, Cast } from './cast.ts';
import { Effects } from './effects.ts';
import { drawFigure, drawPile, PILE_UNITS, type Pile } from './figures.ts';
import { drawGround } from './ground.ts';
import { drawDangers, drawRings } from './marks.ts';
import { drawMinimap } from './minimap.ts';
import { type Pen, Sprites } from './sprites.ts';

const MINIMAP_MS = 200;
const CLEARING_MARGIN = 1_200;
const MAX_CLEARINGS = 8;
const MAX_PILES = 400;

/** Draws the world on its canvas, and knows what is under the pointer. */
export class Scene {
  readonly camera = new Camera();
  readonly effects: Effects;
  readonly canvas: HTMLCanvasElement;
  private readonly game: Game;
  private readonly pen: Pen;
  private readonly minimap: Pen;
  private readonly cast: Cast;
  private readonly sprites = new Sprites();
  private actors: Actor[] = [];
  private piles: Pile[] = [];
  private mappedAtMs = -Infinity;

  constructor(game: Game, canvas: HTMLCanvasElement, minimap: HTMLCanvasElement) {
    this.game = game;
    this.canvas = canvas;
    this.pen = canvas.getContext('2d', { alpha: false }) as Pen;
    this.minimap = minimap.getContext('2d') as Pen;
    this.cast = new Cast(game.model);
    this.effects = new Effects(game, this.cast, this.camera);
  }

  draw(): void {
    const { game, pen, camera, sprites, cast } = this;
    const nowMs = game.model.clock();
    const stage = { game, pen, camera, sprites, nowMs };
    const everyone = cast.advance(nowMs);
    const self = cast.actorOf(game.model.self);
    if (camera.fit(this.canvas)) sprites.clear();
    camera.x = self.x;
    camera.z = self.z;
    this.actors = everyone.filter((actor) => camera.sees(actor, actor.size)).sort((a, b) => a.z - b.z);
    this.piles = game.model
      .groundItems()
      .filter((pile): pile is typeof pile & Pile => !!pile.position && camera.sees(pile.position, PILE_UNITS))
      .slice(-MAX_PILES);

    const villagers = everyone.filter((actor) => actor.seen.kind === 'npc' && camera.sees(actor, CLEARING_MARGIN));
    drawGround(pen, camera, sprites, villagers.slice(0, MAX_CLEARINGS));
    drawDangers(stage);
    for (const actor of this.actors) if (actor.seen.dead) drawFigure(stage, actor);
    drawRings(stage, self, cast.find(game.targetCid));
    for (const pile of this.piles) drawPile(stage, pile);
    for (const actor of this.actors) if (!actor.seen.dead && actor !== self) drawFigure(stage, actor);
    // Last, so that no crowd hides the player.
    if (!self.seen.dead) drawFigure(stage, self);
    drawCaptions(stage, this.actors, this.piles);
    this.effects.draw(stage);
    drawSpeech(stage, this.actors);

    if (nowMs - this.mappedAtMs < MINIMAP_MS) return;
    this.mappedAtMs = nowMs;
    drawMinimap(this.minimap, game, everyone);
  }

  /**
   * Returns the monster, NPC or ground item at that spot. Other players come last, so that a crowd hides none of those.
   */
  pick({ x, z }: Spot): Actor | Pile | undefined {
    let found: Actor | Pile | undefined;
    let best = Infinity;
    const consider = (thing: Actor | Pile, distance: number, reach: number): void => {
      if (distance > reach || distance >= best) return;
      found = thing;
      best = distance;
    };
    const considerActor = (actor: Actor): void =>
      consider(actor, Math.hypot(actor.x - x, actor.z - actor.height / 2 - z), actor.size * 0.55);
    for (const actor of this.actors)
      if (actor.seen.kind === 'npc' || this.game.isPrey(actor.seen)) considerActor(actor);
    for (const pile of this.piles) consider(pile, Math.hypot(pile.position.x - x, pile.position.z - z), PILE_UNITS);
    if (found) return found;
    for (const actor of this.actors)
      if (actor.seen.kind === 'player' && actor.seen.cid !== this.game.model.cid) considerActor(actor);
    return found;
  }
}
