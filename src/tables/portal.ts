import type { Point } from './content.ts';

/** An object of `portalobjects`, joined to its point in `teleportpoint` (T-TRAVEL-1). */
export interface Portal {
  /** Its `ObjectID`. */
  readonly id: number;
  /** The point's name, as the game's client spells it. Unique. */
  readonly name: string;
  /** In English, if the glossary has it. */
  readonly label: string;
  readonly position: Point;
  /** Travellers land between these distances from it. */
  readonly minRadius: number;
  readonly maxRadius: number;
  readonly groups: readonly string[];
  readonly targetGroups: readonly string[];
  /** A bit for each race that may use it, or 0 for any. */
  readonly races: number;
  readonly isClosed: boolean;
  /** R-TRAVEL-5 */
  readonly isArena: boolean;
  /** By the name of the other end. */
  readonly fares: readonly { readonly to: string; readonly gold: number }[];
}

/** T-TRAVEL-3 */
export interface ResurrectionPoint {
  /** As in `WorldMap.regions`. */
  readonly region: string;
  /** 0 for any. */
  readonly race: number;
  readonly position: Point;
}

/** R-TRAVEL-6 */
export type Scroll =
  { readonly kind: 'village' | 'roundTrip' | 'escape' } | { readonly kind: 'place'; readonly to: Point };

/** T-TRAVEL-2 */
export function leadsTo(start: Portal, end: Portal): boolean {
  return start !== end && start.targetGroups.some((group) => end.groups.includes(group));
}

/** R-TRAVEL-3 */
export function fareOf(start: Portal, end: Portal): number {
  return start.fares.find(({ to }) => to === end.name)?.gold ?? 0;
}

export function countRoutes(portals: ReadonlyMap<number, Portal>): number {
  const all = [...portals.values()];
  return all.reduce((sum, start) => sum + all.filter((end) => leadsTo(start, end)).length, 0);
}
