import type { Feature } from '../../src/engine/feature.ts';
import { experience } from './experience.ts';
import { regeneration } from './regeneration.ts';

/** Stats, healing and levels. */
export const statsFeature = {
  systems: { resolve: [experience], upkeep: [regeneration] },
} satisfies Feature;
