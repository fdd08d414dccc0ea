import type { Feature } from '../../src/engine/feature.ts';
import { binding } from './binding.ts';
import { portals, requestPortal } from './opening.ts';
import { leaveArena, requestTrip, travel } from './portals.ts';
import { giveUpReturn, requestReturn } from './scrolls.ts';
import { payOnDeparture, trips } from './trips.ts';

/** Portals, scrolls, and the village that a player is bound to. */
export const travelFeature = {
  systems: { move: [portals, binding], output: [trips] },
  requests: {
    openPortal: (world, player, { portalId }) => requestPortal(world, player, portalId),
    travel: (world, player, { portalId, endName }) =>
      requestTrip(world, player, portalId, (start) => travel(world, player, start, endName)),
    leaveArena: (world, player, { portalId }) =>
      requestTrip(world, player, portalId, (start) => leaveArena(world, player, start)),
    useReturn: requestReturn,
    giveUpReturn,
  },
  on: { departing: (world, { player }) => payOnDeparture(world, player) },
} satisfies Feature;
