import type { Feature } from '../../src/engine/feature.ts';
import { moveAnnouncements } from './move-announcements.ts';
import { requestMove, settleAllowance } from './move-request.ts';
import { movement } from './movement.ts';
import { paths } from './paths.ts';

/** Straight-line moves, paths round obstacles, doors, and the checks on where a client claims to be. */
export const movementFeature = {
  systems: { input: [moveAnnouncements], move: [movement, paths] },
  requests: { move: requestMove },
  on: { leaving: (world, { player }) => settleAllowance(world, player) },
} satisfies Feature;
