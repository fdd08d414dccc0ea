import type { World } from '../../src/engine/world.ts';

/** It draws no number for a chance of 0, so that a stat that a creature lacks leaves the random stream alone. */
export function happens(world: World, percent: number): boolean {
  return percent > 0 && world.random.fraction() * 100 < percent;
}
