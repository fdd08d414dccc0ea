import type { Feature } from '../../src/engine/feature.ts';
import { partyStatus } from './party-status.ts';
import { requestGuildDesk, requestOfRealm, requestRefusals } from './social-requests.ts';
import { refusalsOf, tellRealm } from './social-state.ts';

/** A world's part in parties, guilds and contacts. The realm decides the rest. */
export const socialFeature = {
  systems: { upkeep: [partyStatus] },
  requests: {
    party: requestOfRealm,
    guild: requestOfRealm,
    contact: requestOfRealm,
    refuse: requestRefusals,
    openGuildDesk: (world, player, { npcId }) => requestGuildDesk(world, player, npcId),
  },
  on: {
    entered: (world, { player }) => tellRealm(world, player, { kind: 'entered', refuses: refusalsOf(world, player) }),
  },
} satisfies Feature;
