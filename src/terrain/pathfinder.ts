import type { Spot } from '../base/shape.ts';
import { FlowField } from './flow-field.ts';
import type { Obstacles } from './obstacles.ts';
import { MAP_TILES, tileOf } from './terrain.ts';

/** The side of the square of tiles round its goal within which a path must stay. */
export const Extent = { chase: 64, near: 256, far: 1_024 } as const;
const SIDES = Object.values(Extent);

/** One search may take this much of the budget at a time, so that a long one cannot hold up the others. */
const MAX_TILES_PER_CALL = 8_192;
/** Working out one leg costs about as much as expanding this many tiles. */
const LEG_COST = 40;
const MAX_BYTES = 32 * 2 ** 20;
const IDLE_ROUNDS = 100;

/** With `later`, the budget has run out. Ask again in the next round. */
export type NoPath = 'none' | 'later';

interface Kept {
  readonly field: FlowField;
  usedInRound: number;
}

/** Finds paths, and keeps each search for whoever heads for the same tile. */
export class Pathfinder {
  private readonly tilesPerRound: number;
  private readonly kept = new Map<Obstacles, Map<number, Kept>>();
  /** The cells of small fields that have been dropped. */
  private readonly spare: Uint8Array[] = [];
  private budget: number;
  private bytes = 0;
  private round = 0;
  private sweptInRound = -1;

  /** Without a budget, it never answers `later`. */
  constructor(tilesPerRound = Number.POSITIVE_INFINITY) {
    this.budget = this.tilesPerRound = tilesPerRound;
  }

  /** Renews the budget. */
  beginRound(): void {
    this.budget = this.tilesPerRound;
    if (++this.round % IDLE_ROUNDS === 0) this.dropUnusedFor(IDLE_ROUNDS);
  }

  /** Call it when a door has moved, or the obstacles are no longer used. */
  forget(obstacles: Obstacles): void {
    for (const { field } of this.kept.get(obstacles)?.values() ?? []) this.release(field);
    this.kept.delete(obstacles);
  }

  /** Where to walk straight to next. It is `goal` itself for the last leg. Both places must be open. */
  nextStop(obstacles: Obstacles, from: Spot, goal: Spot, extent: number): Spot | NoPath {
    if (obstacles.isClear(from.x, from.z, goal.x, goal.z)) return goal;
    const field = this.budget > 0 ? this.find(obstacles, from, goal, extent) : 'later';
    if (typeof field === 'string') return field;
    this.budget -= LEG_COST;
    return field.nextStop(from, goal);
  }

  hasPath(obstacles: Obstacles, from: Spot, goal: Spot, extent: number): boolean | 'later' {
    const found = obstacles.isClear(from.x, from.z, goal.x, goal.z) || this.find(obstacles, from, goal, extent);
    return found === 'later' ? found : found !== 'none';
  }

  /** It tries larger and larger squares, as most paths are short. */
  private find(obstacles: Obstacles, from: Spot, goal: Spot, extent: number): FlowField | NoPath {
    const apart = Math.max(Math.abs(tileOf(from.x) - tileOf(goal.x)), Math.abs(tileOf(from.z) - tileOf(goal.z)));
    for (const side of SIDES) {
      if (side > extent || apart >= side / 2) continue;
      const field = this.search(obstacles, goal, from, side);
      if (field === 'later' || field.hasReached(tileOf(from.x), tileOf(from.z))) return field;
      if (!field.hasMetEdge || side === extent) break;
      // If it is the seeker who is walled in, a search from there soon says so.
      const around = this.search(obstacles, from, goal, side);
      if (around === 'later') return around;
      if (!around.hasMetEdge && !around.hasReached(tileOf(goal.x), tileOf(goal.z))) break;
    }
    return 'none';
  }

  /** Returns the field round `centre` once that has reached `wanted`, or has finished. */
  private search(obstacles: Obstacles, centre: Spot, wanted: Spot, side: number): FlowField | 'later' {
    const [tileX, tileZ] = [tileOf(wanted.x), tileOf(wanted.z)];
    // Half of the budget is kept for chases.
    const left = side === Extent.chase ? this.budget : this.budget - this.tilesPerRound / 2;
    const allowed = this.budget === Number.POSITIVE_INFINITY ? this.budget : Math.min(MAX_TILES_PER_CALL, left);
    const field = this.fieldAt(obstacles, centre, side, allowed > 0);
    if (!field) return 'later';
    this.budget -= field.search(tileX, tileZ, allowed);
    return field.isFinished || field.hasReached(tileX, tileZ) ? field : 'later';
  }

  private fieldAt(obstacles: Obstacles, { x, z }: Spot, side: number, mayCreate: boolean): FlowField | undefined {
    const key = (tileOf(z) * MAP_TILES + tileOf(x)) * SIDES.length + SIDES.indexOf(side as never);
    let kept = this.kept.get(obstacles)?.get(key);
    if (!kept) {
      if (this.bytes + side * side > MAX_BYTES && this.sweptInRound !== this.round) this.dropUnusedFor(2);
      if (!mayCreate || this.bytes + side * side > MAX_BYTES) return undefined;
      const cells = (side === Extent.chase && this.spare.pop()?.fill(0)) || new Uint8Array(side * side);
      kept = { field: new FlowField(obstacles, tileOf(x), tileOf(z), cells), usedInRound: 0 };
      this.kept.set(obstacles, (this.kept.get(obstacles) ?? new Map()).set(key, kept));
      this.bytes += cells.length;
    }
    kept.usedInRound = this.round;
    return kept.field;
  }

  private dropUnusedFor(rounds: number): void {
    this.sweptInRound = this.round;
    for (const fields of this.kept.values())
      for (const [key, { field, usedInRound }] of fields) {
        if (this.round - usedInRound < rounds) continue;
        this.release(field);
        fields.delete(key);
      }
  }

  private release({ cells }: FlowField): void {
    this.bytes -= cells.length;
    if (cells.length === Extent.chase ** 2) this.spare.push(cells);
  }
}

/** Every stop of a path, found at once. Undefined if there is none. A goal that is blocked moves to the nearest open place. */
export function findPath(obstacles: Obstacles, from: Spot, to: Spot, extent: number = Extent.near): Spot[] | undefined {
  const [pathfinder, goal] = [new Pathfinder(), obstacles.nearestOpen(to)];
  const stops: Spot[] = [];
  while (goal && stops.at(-1) !== goal) {
    const stop = pathfinder.nextStop(obstacles, stops.at(-1) ?? from, goal, extent);
    if (typeof stop === 'string') return undefined;
    stops.push(stop);
  }
  return goal && stops;
}
