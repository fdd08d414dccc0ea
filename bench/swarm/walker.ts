import type { Random } from '../../src/base/random.ts';
import { CharacterOp, character, MoveFlag, move } from '../../src/protocols/aupacket/codec/layouts/character.ts';
import type { Point } from '../../src/tables/content.ts';
import { nextClickMs, nextDestination } from '../scenarios.ts';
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

/** A bot that clicks to move. It predicts its position from the clock, so it needs no packets. */
export class Walker {
  /** The latest clicks, oldest first. */
  readonly clicks: Click[] = [];
  private readonly player: Player;
  private readonly plan: Plan;
  private readonly random: Random;

  constructor(player: Player, plan: Plan, random: Random) {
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
    const { x, y, z } = nextDestination(random, from, plan.square);
    // Rounded to 32-bit floats, to match the move that observers receive.
    const to = { x: Math.fround(x), y, z: Math.fround(z) };
    if (clicks.push({ serial: (clicks.at(-1)?.serial ?? 0) + 1, at, from, to }) > CLICKS_KEPT) clicks.shift();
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
