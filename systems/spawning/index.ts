import type { Feature } from '../../src/engine/feature.ts';
import { expiry } from './expiry.ts';
import { respawn } from './respawn.ts';

/** Placing monsters, bringing them back, and removing what has had its time. */
export const spawningFeature = {
  systems: { upkeep: [respawn, expiry] },
} satisfies Feature;
