import { positionAt, type SeenCharacter } from '../../../../client/seen.ts';
import type { WorldModel } from '../../../../client/world-model.ts';
import { isDragon, isRoyal, statureOf } from '../art/creatures.ts';
import { spreadPlayers } from './spread.ts';
import { FEET } from './sprites.ts';

const FIGURE_UNITS = 290;
/** A correction from the server is eased in over about this long. */
const EASE_MS = 70;
/** A longer jump is a teleport. */
const MAX_EASED_DISTANCE = 1_500;

/** How a character is shown, which trails a little behind what the model says. */
export interface Actor {
  readonly seen: SeenCharacter;
  /** The side of the square sprite, in world units. */
  readonly size: number;
  /** From its feet to the top of its head. */
  readonly height: number;
  /** The sprite cache key, shared by characters that look alike. */
  readonly look: string;
  x: number;
  z: number;
  facing: 'left' | 'right';
  isMoving: boolean;
  swungAtMs: number;
  struckAtMs: number;
  speech?: { readonly text: string; readonly untilMs: number };
}

function sizeOf(seen: SeenCharacter): number {
  if (seen.kind !== 'monster') return FIGURE_UNITS;
  if (isDragon(seen)) return FIGURE_UNITS * 2.4;
  return FIGURE_UNITS * (isRoyal(seen) ? 2 : 0.95 + Math.min(seen.level, 12) / 30);
}

export class ActorRegistry {
  private readonly model: WorldModel;
  /** Weak, so that an actor goes when the model drops its character. */
  private readonly actors = new WeakMap<SeenCharacter, Actor>();
  private movedAtMs = 0;

  constructor(model: WorldModel) {
    this.model = model;
  }

  actorOf(seen: SeenCharacter): Actor {
    let actor = this.actors.get(seen);
    if (!actor) {
      const { x, z } = this.model.positionOf(seen);
      const size = sizeOf(seen);
      const height = size * ((seen.kind === 'monster' && statureOf(seen)) || FEET);
      const look = `${seen.kind} ${seen.tid} ${size}`;
      const facing = seen.cid % 2 ? 'right' : 'left';
      actor = { seen, size, height, look, x, z, facing, isMoving: false, swungAtMs: -Infinity, struckAtMs: -Infinity };
      this.actors.set(seen, actor);
    }
    return actor;
  }

  find(cid = 0): Actor | undefined {
    const seen = this.model.characters.get(cid);
    return seen && this.actorOf(seen);
  }

  /** Moves every actor to its position at `nowMs`. */
  advance(nowMs: number): Actor[] {
    const share = 1 - Math.exp((this.movedAtMs - nowMs) / EASE_MS);
    this.movedAtMs = nowMs;
    const places = spreadPlayers(this.model);
    return Array.from(this.model.characters.values(), (seen) => {
      const actor = this.actorOf(seen);
      const { x, z } = places.get(seen) ?? positionAt(seen, nowMs);
      const dx = x - actor.x;
      const dz = z - actor.z;
      const gap = Math.abs(dx) + Math.abs(dz);
      const step = gap > MAX_EASED_DISTANCE || gap < 1 ? 1 : share;
      actor.x += dx * step;
      actor.z += dz * step;
      actor.isMoving = gap > 6;
      if (Math.abs(dx) > 6) actor.facing = dx > 0 ? 'right' : 'left';
      return actor;
    });
  }
}
