import type { Feature } from '../../src/engine/feature.ts';
import { removeStatuses, scheduleStatuses } from './statuses.ts';
import { statuses } from './ticks.ts';

/** What affects a creature for a time: skills' effects, scripts' statuses and boosts, `/speed` and invincibility. */
export const statusesFeature = {
  systems: { input: [statuses] },
  on: {
    entered: (world, { player }) => scheduleStatuses(world, player),
    departing: (world, { player }) => removeStatuses(world, player, ({ endsWithFight }) => endsWithFight),
  },
} satisfies Feature;
