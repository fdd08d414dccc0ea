import type { World } from './world.ts';

/** Milliseconds on the clock that clients show, for each real one. */
export const CLOCK_SPEED = 6;
export const HOUR_MS = 3_600_000;

/** That clock, counted from the midnight before the shard started. */
export function shownTimeMs(world: World): number {
  return Math.round(world.settings['world.start_hour'] * HOUR_MS) + CLOCK_SPEED * world.now;
}

/** The wall time, to within a second. */
export const unixMsOf = (world: World): number => world.unixMsAtZero + world.now;
