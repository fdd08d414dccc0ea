import type { Spot } from '../src/base/shape.ts';
import { defineComponent, denseSet, flag, object, time } from '../src/ecs/component.ts';
import type { Point } from '../src/tables/content.ts';
import type { Obstacles } from '../src/terrain/obstacles.ts';

export interface InstanceGroup {
  /** A TID, or the name that `defineMonster` gave it. */
  readonly monster: number | string;
  readonly centre: Point;
  readonly radius: number;
  readonly count: number;
  readonly spawnName: string;
}

/** What each copy of an area begins as. */
export interface InstanceTemplate {
  readonly name: string;
  contains(place: Spot): boolean;
  /** Inside. */
  readonly start: Point;
  /** In the open world. In a cluster, the copies are in its zone. */
  readonly entrance: Point;
  readonly groups: readonly InstanceGroup[];
}

/** One party's copy of an area. The entity stands at its start, and nobody sees it. */
export const Instance = defineComponent({
  all: denseSet(),
  template: object<InstanceTemplate>({ summarise: ({ name }) => name }),
  /** The entities in it, and the players among those. */
  members: object<Set<number>>({ initial: () => new Set(), summarise: ({ size }) => size }),
  players: object<Set<number>>({ initial: () => new Set(), summarise: ({ size }) => size }),
  obstacles: object<Obstacles | undefined>({ summarise: (obstacles) => obstacles?.doorStates }),
  /** By character id: where each who logged out inside stood. */
  awaited: object<Map<number, Point>>({ initial: () => new Map() }),
  /** Until then it waits for those, even if it is empty. */
  waitsUntil: time(),
  /** A script has asked to end it. That waits until the tick's deaths have dropped their loot. */
  isClosing: flag(),
});
