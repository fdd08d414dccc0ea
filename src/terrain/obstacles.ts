import type { Spot } from '../base/shape.ts';
import { type Door, Doors } from './doors.ts';
import { Blocks, edgeOf, type Terrain, TILE_SIZE, tileOf } from './terrain.ts';

/** What `trace` returns for a line that meets nothing. */
const CLEAR = Number.POSITIVE_INFINITY;
/** A move stops this far short of an obstacle, so that rounding cannot put it inside. */
const CLEARANCE = 20;
/** How many tiles away `nearestOpen` looks. */
const MAX_RING = 64;

/** The terrain, with the doors as they stand in the open world or in one instance. */
export class Obstacles {
  readonly terrain: Terrain;
  doors: Doors;
  /** By door: whether it is open, once that has been set. */
  readonly doorStates = new Map<string, boolean>();

  constructor(terrain: Terrain, doors = new Doors()) {
    this.terrain = terrain;
    this.doors = doors;
  }

  isDoorOpen({ name, isOpen }: Door): boolean {
    return this.doorStates.get(name) ?? isOpen;
  }

  /** `what` is one of `Blocks`. */
  blocks(tileX: number, tileZ: number, what: number): boolean {
    if ((this.terrain.tileAt(tileX, tileZ) & what) !== 0) return true;
    const door = this.doors.at(tileX, tileZ);
    return door !== undefined && !this.isDoorOpen(door);
  }

  isOpenAt(x: number, z: number): boolean {
    return !this.blocks(tileOf(x), tileOf(z), Blocks.walking);
  }

  /** Whether a creature can walk straight from one to the other. */
  isClear(fromX: number, fromZ: number, toX: number, toZ: number): boolean {
    return this.trace(fromX, fromZ, toX, toZ, Blocks.walking) === CLEAR;
  }

  /** It is traced from the same end whichever asks, so that rounding never lets one see another that cannot see it. */
  hasSight(aX: number, aZ: number, bX: number, bZ: number): boolean {
    if (bX < aX || (bX === aX && bZ < aZ)) return this.hasSight(bX, bZ, aX, aZ);
    return !this.blocks(tileOf(aX), tileOf(aZ), Blocks.sight) && this.trace(aX, aZ, bX, bZ, Blocks.sight) === CLEAR;
  }

  /** Where a straight move ends. Both are as 32-bit columns hold them. */
  clip<To extends Spot>(from: Spot, to: To): To {
    const [toX, toZ] = [Math.fround(to.x), Math.fround(to.z)];
    const met = this.trace(from.x, from.z, toX, toZ, Blocks.walking);
    if (met === CLEAR) return to;
    const share = Math.max(0, met - CLEARANCE / Math.hypot(toX - from.x, toZ - from.z));
    const x = Math.fround(from.x + (toX - from.x) * share);
    const z = Math.fround(from.z + (toZ - from.z) * share);
    // Rounding may have turned the line into the corner that it grazed.
    return this.isClear(from.x, from.z, x, z) ? { ...to, x, z } : { ...to, x: from.x, z: from.z };
  }

  /** The place itself if it is open. Undefined if nothing near it is. */
  nearestOpen<Place extends Spot>(place: Place): Place | undefined {
    const [x, z] = [Math.fround(place.x), Math.fround(place.z)];
    if (this.isOpenAt(x, z)) return place;
    const within = (value: number, tile: number): number =>
      Math.min(edgeOf(tile + 1) - CLEARANCE, Math.max(edgeOf(tile) + CLEARANCE, value));
    const [centreX, centreZ] = [tileOf(x), tileOf(z)];
    let [nearest, least]: [Place | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (let ring = 1; ring <= MAX_RING && (ring - 1) * TILE_SIZE < least; ring++)
      for (let dz = -ring; dz <= ring; dz++)
        for (let dx = -ring; dx <= ring; dx += Math.abs(dz) === ring ? 1 : 2 * ring) {
          if (this.blocks(centreX + dx, centreZ + dz, Blocks.walking)) continue;
          const candidate = { ...place, x: within(x, centreX + dx), z: within(z, centreZ + dz) };
          const distance = Math.hypot(candidate.x - x, candidate.z - z);
          if (distance < least) [nearest, least] = [candidate, distance];
        }
    return nearest;
  }

  /** The share of the line before the first tile that blocks it. The tile on which it begins does not count. */
  private trace(fromX: number, fromZ: number, toX: number, toZ: number, what: number): number {
    let tileX = tileOf(fromX);
    let tileZ = tileOf(fromZ);
    const lastX = tileOf(toX);
    const lastZ = tileOf(toZ);
    const stepX = lastX > tileX ? 1 : -1;
    const stepZ = lastZ > tileZ ? 1 : -1;
    while (tileX !== lastX || tileZ !== lastZ) {
      const atX = tileX === lastX ? CLEAR : (edgeOf(stepX > 0 ? tileX + 1 : tileX) - fromX) / (toX - fromX);
      const atZ = tileZ === lastZ ? CLEAR : (edgeOf(stepZ > 0 ? tileZ + 1 : tileZ) - fromZ) / (toZ - fromZ);
      // Through a corner, it must pass the tiles on both sides.
      if (atX === atZ && this.blocks(tileX, tileZ + stepZ, what)) return atX;
      const isAlongX = tileZ === lastZ || atX <= atZ;
      if (isAlongX) tileX += stepX;
      else tileZ += stepZ;
      if (this.blocks(tileX, tileZ, what)) return isAlongX ? atX : atZ;
    }
    return CLEAR;
  }
}
