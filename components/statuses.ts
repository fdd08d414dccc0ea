import { defineComponent, denseSet, object, timer } from '../src/ecs/component.ts';
import type { Point } from '../src/tables/content.ts';

export interface Factors {
  readonly speed?: number;
  readonly damage?: number;
  readonly damageTaken?: number;
  readonly attackSpeed?: number;
}

/** A strike on an area, which players have been warned of. */
export interface Telegraph {
  readonly at: Point;
  readonly radius: number;
  /** Strikes the area, on the account of the script that asked for it. */
  readonly land: () => void;
}

/** Something that affects a creature for a time. */
export interface Status extends Factors {
  /** A status replaces the one with the same source. Without a source it replaces none. */
  readonly source?: string;
  /** A game time, or infinity. */
  readonly until: number;
  readonly isInvincible?: boolean;
  /** It lands at `until`, unless the status is removed first. */
  readonly telegraph?: Telegraph;
}

const shifted = (list: readonly Status[] | undefined, ms: number): readonly Status[] | undefined =>
  list?.map((status) => ({ ...status, until: status.until + ms }));

export const Statuses = defineComponent({
  /** Undefined when it has none. The list is replaced, never changed. */
  list: object<readonly Status[] | undefined>({ handedOff: true, shiftTimes: shifted }),
  /** Due when the first of them ends. */
  endTimer: timer({ handedOff: true }),
  /** Those with a telegraph. */
  casters: denseSet(),
});
