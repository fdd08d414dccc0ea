import type { Random } from '../../src/base/random.ts';
import type { WorldClient } from '../../src/client/world-client.ts';
import { CharacterOp, character, MoveFlag, move } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import type { Point } from '../../src/tables/content.ts';
import { nextClickMs, nextDestination, type Square } from '../scenarios.ts';
import type { Player } from './enter.ts';
import type { Plan } from './plan.ts';

/** These cover far more time than any acceptable delay in seeing a move. */
const CLICKS_KEPT = 16;

export interface Click {
  readonly serial: number;
  readonly at: number;
  readonly from: Point;
  readonly to: Point;
}

/** Returns the destination rounded to 32-bit floats, as observers receive it. */
function addClick(clicks: Click[], at: number, from: Point, { x, y, z }: Point): Point {
  const to = { x: Math.fround(x), y, z: Math.fround(z) };
  if (clicks.push({ serial: (clicks.at(-1)?.serial ?? 0) + 1, at, from, to }) > CLICKS_KEPT) clicks.shift();
  return to;
}

/** Keeps the clicks of a scenario file's bot, so that observers can time them. */
export function recordClicks(client: WorldClient): Pick<Walker, 'clicks'> {
  const clicks: Click[] = [];
  const moveTo = client.moveTo.bind(client);
  client.moveTo = (to, options) =>
    moveTo(addClick(clicks, performance.now(), client.model.positionOf(client.model.self), to), options);
  return { clicks };
}

/** A bot that clicks to move. It predicts its position from the clock, so it needs no packets. */
export class Walker {
  /** The latest clicks, oldest first. */
  readonly clicks: Click[] = [];
  private readonly player: Player;
  private readonly plan: Plan;
  private readonly random: Random;
  private readonly square: Square;

  constructor(player: Player, plan: Plan, random: Random, square = plan.square) {
    this.square = square;
    this.player = player;
    this.plan = plan;
    this.random = random;
  }

  /** Returns the milliseconds until the next action. */
  act(): number {
    const { clicks, plan, random } = this;
    const { channel, cid } = this.player;
    // A script may have killed this bot. The server ignores the request if it is alive.
    if (plan.hasScripts && random.below(10) === 0) channel.send(character, { op: CharacterOp.resurrect, cid });
    const at = performance.now();
    const from = this.positionAt(at);
    const to = addClick(clicks, at, from, nextDestination(random, from, this.square));
    channel.send(move, { cid, destination: to, moveFlags: MoveFlag.running, direction: 0 });
    return nextClickMs(random);
  }

  private positionAt(now: number): Point {
    const click = this.clicks.at(-1);
    if (!click) return this.player.position;
    const { at, from, to } = click;
    const covered = (this.plan.unitsPerSecond * (now - at)) / 1_000;
    const share = Math.min(1, covered / Math.hypot(to.x - from.x, to.z - from.z));
    return { x: from.x + (to.x - from.x) * share, y: to.y, z: from.z + (to.z - from.z) * share };
  }
}
