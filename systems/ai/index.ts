import type { Feature } from '../../src/engine/feature.ts';
import { aftermath } from './aftermath.ts';
import { aggro } from './aggro.ts';
import { leash } from './leash.ts';

/** How monsters retaliate and give up, and what scripts can have them do. */
export const aiFeature = {
  systems: { think: [aggro], move: [leash], resolve: [aftermath] },
} satisfies Feature;
