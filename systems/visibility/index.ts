import type { Feature } from '../../src/engine/feature.ts';
import { noteDoor } from './doors.ts';
import { requestRebuild } from './rebuild.ts';
import { visibility } from './visibility.ts';

/** Who sees what. */
export const visibilityFeature = {
  systems: { output: [visibility] },
  commands: { rebuildView: (world, player, { known }) => requestRebuild(world, player, known) },
  on: { doorChanged: noteDoor, changedInstance: ({ aoi }, { player }) => aoi.toShowDoors.add(player) },
} satisfies Feature;
