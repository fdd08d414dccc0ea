// The server only clips a move at the first obstacle, so a client finds its own way round.
import type { Spot } from '../base/shape.ts';
import type { Obstacles } from '../terrain/obstacles.ts';
import { Extent, Pathfinder } from '../terrain/pathfinder.ts';
import { TILE_SIZE } from '../terrain/terrain.ts';
import type { WorldClient } from './world-client.ts';

/** A leg stays on terrain that a page has loaded. */
const MAX_LEG = 32 * TILE_SIZE;
/** A search covers `Extent.near` round its goal, so a farther goal is reached by way of places this far apart. */
const MAX_STAGE = 100 * TILE_SIZE;
/** How far the server's idea of the player's position may be from the client's, on each axis. */
const DRIFT = 120;

const apart = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.z - b.z);

/** Up to `distance` along the line, and rounded as on the wire. */
function towards(from: Spot, to: Spot, distance = Number.POSITIVE_INFINITY): Spot {
  const left = 1 - Math.max(0, Math.min(1, distance / (apart(from, to) || 1)));
  return { x: Math.fround(to.x + (from.x - to.x) * left), z: Math.fround(to.z + (from.z - to.z) * left) };
}

/** The goal, or a place on the way to it that is near enough to search for. */
export const stageTowards = (from: Spot, goal: Spot): Spot => towards(from, goal, MAX_STAGE);

interface Run {
  readonly goal: Spot;
  readonly shortBy: number;
  readonly stage: Spot;
  readonly legEnd: Spot;
}

export interface RunnerHost {
  readonly client: WorldClient;
  /** What the client knows of them. Undefined in a world that has none. */
  readonly obstacles: Obstacles | undefined;
}

/** Runs the player round obstacles, one straight leg at a time. Each leg is found afresh, from what is known by then. */
export class Runner {
  private readonly host: RunnerHost;
  private run: Run | undefined;

  constructor(host: RunnerHost) {
    this.host = host;
  }

  /** Where it is heading, if more legs are to come. */
  get goal(): Spot | undefined {
    return this.run?.goal;
  }

  /** It stops up to `shortBy` before the goal. With no path, it runs straight as far as it can. */
  runTo(goal: Spot, shortBy = 0): void {
    this.beginLeg(goal, shortBy, stageTowards(this.position(), goal));
  }

  /** Runs straight until something is in the way. A slanted step slides along a wall. */
  step(dx: number, dz: number): void {
    const from = this.position();
    const ends = [
      { x: from.x + dx, z: from.z + dz },
      { x: from.x + dx, z: from.z },
      { x: from.x, z: from.z + dz },
    ].map((end) => this.host.obstacles?.clip(from, end) ?? end);
    this.cancel();
    this.send(from, ends.sort((a, b) => apart(from, b) - apart(from, a))[0]);
  }

  /** The leg that is under way goes on. */
  cancel(): void {
    this.run = undefined;
  }

  /** Call it often: it begins the next leg once the last has ended. */
  update(): void {
    if (!this.run) return;
    const { model } = this.host.client;
    const { goal, shortBy, stage, legEnd } = this.run;
    const at = this.position();
    // The server has stopped or moved the player.
    if (model.self.dead || apart(model.self.lastMove.to, legEnd) > DRIFT) this.cancel();
    else if (apart(model.positionOf(model.self), model.self.lastMove.to) === 0)
      this.beginLeg(goal, shortBy, apart(at, stage) < MAX_LEG ? stageTowards(at, goal) : stage);
  }

  private beginLeg(goal: Spot, shortBy: number, stage: Spot): void {
    const [{ obstacles }, from] = [this.host, this.position()];
    this.cancel();
    if (!obstacles) return this.send(from, towards(from, goal, apart(from, goal) - shortBy));

    const aim = obstacles.nearestOpen(stage) ?? stage;
    const found = obstacles.isOpenAt(aim.x, aim.z)
      ? new Pathfinder().nextStop(obstacles, from, aim, Extent.near)
      : 'none';
    const stop = typeof found === 'string' ? aim : found;
    const isLast = stop === aim && apart(stage, goal) < 1;
    const length = apart(from, stop) - (isLast ? shortBy : 0);
    const wanted = towards(from, stop, Math.min(MAX_LEG, length));
    const legEnd = obstacles.clip(from, wanted);
    this.send(from, legEnd);
    const isStuck = apart(from, legEnd) < 1 || (found === 'none' && legEnd !== wanted);
    if (!isStuck && (!isLast || length > MAX_LEG)) this.run = { goal, shortBy, stage, legEnd };
  }

  private position(): Spot {
    const { client, obstacles } = this.host;
    const { x, z } = client.model.positionOf(client.model.self);
    const at = { x: Math.fround(x), z: Math.fround(z) };
    return obstacles?.nearestOpen(at) ?? at;
  }

  /** A line that passes close to a corner must start at the same place for the server, so that place is claimed. */
  private send(from: Spot, to: Spot): void {
    const { client, obstacles } = this.host;
    const { y } = client.model.positionOf(client.model.self);
    const isTight =
      obstacles &&
      [-DRIFT, DRIFT].some((dx) =>
        [-DRIFT, DRIFT].some((dz) => !obstacles.isClear(to.x, to.z, from.x + dx, from.z + dz)),
      );
    client.moveTo({ ...to, y }, { from: isTight ? { ...from, y } : undefined });
  }
}
