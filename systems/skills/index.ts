import type { Feature } from '../../src/engine/feature.ts';
import { STOPS_CASTS } from '../../src/tables/effects.ts';
import { casts, interruptCast, loseCast, requestCast } from './casting.ts';
import { requestShortcuts } from './shortcuts.ts';
import { requestTrainer, requestTraining } from './training.ts';

/** Learning skills, casting them, and the shortcut bar. */
export const skillsFeature = {
  systems: { fight: [casts] },
  requests: {
    cast: requestCast,
    openTrainer: (world, player, { npcId }) => requestTrainer(world, player, npcId),
    learnSkill: requestTraining,
    upgradeSkill: requestTraining,
    setShortcuts: requestShortcuts,
  },
  on: {
    killed: (world, { victim }) => loseCast(world, victim),
    evaded: (world, { monster }) => loseCast(world, monster),
    departing: (world, { player }) => loseCast(world, player),
    statesGained(world, { creature, states }) {
      if (states & STOPS_CASTS) interruptCast(world, creature);
    },
  },
} satisfies Feature;
