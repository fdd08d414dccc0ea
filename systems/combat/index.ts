import type { Feature } from '../../src/engine/feature.ts';
import { STOPS_CASTS } from '../../src/tables/effects.ts';
import { requestAttack } from './attack-request.ts';
import { standDown } from './attacks.ts';
import { combat } from './combat.ts';
import { death } from './death.ts';
import { requestResurrection } from './resurrect.ts';
import { cancelTelegraphs, interruptTelegraphs, telegraphs } from './telegraphs.ts';

/** Attacks, damage, death and resurrection, for players and monsters alike. */
export const combatFeature = {
  systems: { fight: [combat, telegraphs], resolve: [death] },
  requests: {
    attack: (world, player, { targetId }) => requestAttack(world, player, targetId),
    resurrect: requestResurrection,
  },
  on: {
    disconnected: (world, { player }) => standDown(world, player),
    killed: (world, { victim }) => cancelTelegraphs(world, victim),
    evaded: (world, { monster }) => cancelTelegraphs(world, monster),
    statesGained(world, { creature, states }) {
      if (states & STOPS_CASTS) interruptTelegraphs(world, creature);
    },
  },
} satisfies Feature;
