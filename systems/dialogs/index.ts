import { isPlayer } from '../../src/engine/entities.ts';
import type { Feature } from '../../src/engine/feature.ts';
import { dialogs, showDialog } from './dialogs.ts';

/** Dialogs with choices, for quests and scripts. */
export const dialogsFeature = {
  systems: { output: [dialogs] },
  on: {
    talked: (world, { player }) => showDialog(world, player, undefined),
    killed: (world, { victim }) => isPlayer(world, victim) && showDialog(world, victim, undefined),
  },
} satisfies Feature;
