import type { Feature } from '../../src/engine/feature.ts';
import { moveAnnouncements } from './move-announcements.ts';
import { requestMove, settleAllowance } from './move-request.ts';
import { movement } from './movement.ts';

/** Straight-line moves, and the checks on where a client claims to be. */
export const movementFeature = {
  systems: { input: [moveAnnouncements], move: [movement] },
  requests: { move: requestMove },
  on: { leaving: (world, { player }) => settleAllowance(world, player) },
} satisfies Feature;
