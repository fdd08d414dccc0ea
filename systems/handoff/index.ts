import { removeComponent } from '../../src/engine/entities.ts';
import type { Feature } from '../../src/engine/feature.ts';
import { depart, turnBack } from './departure.ts';
import { zoneBorder } from './zone-border.ts';

/** Moving a player from one zone of a cluster to another. */
export const handoffFeature = {
  systems: { upkeep: [zoneBorder] },
  commands: { depart, turnBack },
  on: { disconnected: (world, { player }) => removeComponent(world, player, 'Handoff') },
} satisfies Feature;
