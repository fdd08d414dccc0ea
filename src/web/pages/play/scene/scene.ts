import type { Game } from '../game/game.ts';
import { type Actor, ActorRegistry } from './actors.ts';
import { Camera, type Spot } from './camera.ts';
import { drawCaptions, drawSpeech } from './captions.ts';
import { drawDangers } from './dangers.ts';
import { Effects } from './effects.ts';
import { drawFigure, drawGroundItem, GROUND_ITEM_UNITS, type GroundItem } from './figures.ts';
import { drawFloor, drawGround } from './ground.ts';
import { drawRings } from './marks.ts';
import { drawMinimap } from './minimap.ts';
import { drawPortals } from './portals.ts';
import { type Pen, Sprites } from './sprites.ts';
import { drawTiles } from './tiles.ts';

const MINIMAP_MS = 200;
const CLEARING_MARGIN = 1_200;
const MAX_CLEARINGS = 8;
const MAX_GROUND_ITEMS = 400;

/** Draws the world on its canvas, and knows what is under the pointer. */
export class Scene {
  readonly camera = new Camera();
  readonly effects: Effects;
  readonly canvas: HTMLCanvasElement;
  private readonly game: Game;
  private readonly pen: Pen;
  private readonly minimap: Pen;
  private readonly registry: ActorRegistry;
  private readonly sprites = new Sprites();
  private actors: Actor[] = [];
  private groundItems: GroundItem[] = [];
  private mappedAtMs = -Infinity;

  constructor(game: Game, canvas: HTMLCanvasElement, minimap: HTMLCanvasElement) {
    this.game = game;
    this.canvas = canvas;
    this.pen = canvas.getContext('2d', { alpha: false }) as Pen;
    this.minimap = minimap.getContext('2d') as Pen;
    this.registry = new ActorRegistry(game.model);
    this.effects = new Effects(game, this.registry, this.camera);
  }

  draw(): void {
    const { game, pen, camera, sprites, registry } = this;
    const nowMs = game.model.clock();
    const render = { game, pen, camera, sprites, nowMs };
    const everyone = registry.advance(nowMs);
    const self = registry.actorOf(game.model.self);
    if (camera.fit(this.canvas)) sprites.clear();
    camera.x = self.x;
    camera.z = self.z;
    this.actors = everyone.filter((actor) => camera.sees(actor, actor.size)).sort((a, b) => a.z - b.z);
    this.groundItems = game.model
      .groundItems()
      .filter(
        (groundItem): groundItem is typeof groundItem & GroundItem =>
          !!groundItem.position && camera.sees(groundItem.position, GROUND_ITEM_UNITS),
      )
      .slice(-MAX_GROUND_ITEMS);

    const villagers = everyone.filter((actor) => actor.seen.kind === 'npc' && camera.sees(actor, CLEARING_MARGIN));
    if (game.model.map.instanceName) drawFloor(pen, camera, sprites);
    else drawGround(pen, camera, sprites, villagers.slice(0, MAX_CLEARINGS));
    drawTiles(render);
    drawDangers(render);
    drawPortals(render);
    for (const actor of this.actors) if (actor.seen.dead) drawFigure(render, actor);
    drawRings(render, self, registry.find(game.targetCid));
    for (const groundItem of this.groundItems) drawGroundItem(render, groundItem);
    for (const actor of this.actors) if (!actor.seen.dead && actor !== self) drawFigure(render, actor);
    // Last, so that no crowd hides the player.
    if (!self.seen.dead) drawFigure(render, self);
    drawCaptions(render, this.actors, this.groundItems);
    this.effects.draw(render);
    drawSpeech(render, this.actors);

    if (nowMs - this.mappedAtMs < MINIMAP_MS) return;
    this.mappedAtMs = nowMs;
    drawMinimap(this.minimap, game, sprites, everyone);
  }

  /**
   * Returns the monster, NPC or ground item at that spot. Other players come last, so that a crowd hides none of those.
   */
  pick({ x, z }: Spot): Actor | GroundItem | undefined {
    let found: Actor | GroundItem | undefined;
    let best = Infinity;
    const consider = (candidate: Actor | GroundItem, distance: number, reach: number): void => {
      if (distance > reach || distance >= best) return;
      found = candidate;
      best = distance;
    };
    const considerActor = (actor: Actor): void =>
      consider(actor, Math.hypot(actor.x - x, actor.z - actor.height / 2 - z), actor.size * 0.55);
    for (const actor of this.actors)
      if (actor.seen.kind === 'npc' || this.game.isPrey(actor.seen)) considerActor(actor);
    for (const groundItem of this.groundItems)
      consider(groundItem, Math.hypot(groundItem.position.x - x, groundItem.position.z - z), GROUND_ITEM_UNITS);
    if (found) return found;
    for (const actor of this.actors)
      if (actor.seen.kind === 'player' && actor.seen.cid !== this.game.model.cid) considerActor(actor);
    return found;
  }
}
