import type { Feature } from '../../src/engine/feature.ts';
import { loot } from './loot.ts';
import { requestPickUp } from './pick-up.ts';

/** What monsters drop, and who may pick it up. */
export const lootFeature = {
  systems: { resolve: [loot] },
  requests: { pickUp: (world, player, { groundItemId }) => requestPickUp(world, player, groundItemId) },
} satisfies Feature;
