import type { Feature } from '../../src/engine/feature.ts';
import { instances } from './instances.ts';
import { awaitReturn } from './returning.ts';

/** Parties' own copies of an area. */
export const instancesFeature = {
  systems: { upkeep: [instances] },
  on: {
    entered({ components: { Player } }, { player }) {
      if (Player.boundFor[player] !== undefined) Player.arrivedFor.add(player);
    },
    leaving: (world, { player }) => awaitReturn(world, player),
  },
} satisfies Feature;
