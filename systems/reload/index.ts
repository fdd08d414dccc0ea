import type { Feature } from '../../src/engine/feature.ts';
import { reload } from './reload.ts';

/** New tables in a running world. */
export const reloadFeature = { systems: { input: [reload] } } satisfies Feature;
