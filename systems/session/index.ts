import type { Feature } from '../../src/engine/feature.ts';
import { isOnMap } from '../../src/tables/content.ts';
import { goLinkdead, linkdead, takeOver } from './linkdead.ts';
import { positionSave } from './position-save.ts';
import { enter, leave, relocate, requestReturnToLobby } from './presence.ts';
import { chargeLedgerEntry } from './rate-limits.ts';

/** Entering and leaving the world, losing the connection, and each player's rate limits. */
export const sessionFeature = {
  systems: { upkeep: [linkdead], output: [positionSave] },
  requests: { enter, returnToLobby: requestReturnToLobby },
  commands: {
    leave,
    linkdead: (world, player, { waitMs = 0 }) => goLinkdead(world, player, waitMs),
    takeOver: (world, player, { route }) => takeOver(world, player, route),
    teleport(world, player, { to }) {
      if (isOnMap(to)) relocate(world, player, to);
    },
  },
  // What a script pays unasked must not keep the player from shopping.
  on: { inventoryChanged: (world, { player, entry }) => entry.cause !== 'script' && chargeLedgerEntry(world, player) },
} satisfies Feature;
