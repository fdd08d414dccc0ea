import { nameOf } from '../../src/engine/entities.ts';
import type { Feature } from '../../src/engine/feature.ts';
import { requestTradeStep } from './trade-request.ts';
import { tradeWatch } from './trade-watch.ts';
import { cancelTrade } from './trades.ts';

/** Trades between two players. */
export const tradeFeature = {
  systems: { upkeep: [tradeWatch] },
  requests: { trade: (world, player, { request }) => requestTradeStep(world, player, request) },
  on: {
    departing: (world, { player }) => cancelTrade(world, player, 'you are too far apart'),
    disconnected: (world, { player }) => cancelTrade(world, player, `${nameOf(world, player)} has left`),
    leaving: (world, { player }) => cancelTrade(world, player, `${nameOf(world, player)} has left`),
  },
} satisfies Feature;
