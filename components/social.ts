import type { Block, GuildTag, InvitationKind, Party } from '../src/contracts/social.ts';
import { defineComponent, denseSet, f64, object, time } from '../src/ecs/component.ts';
import type { Point } from '../src/tables/content.ts';

/** A party member that a client knows, and does not see. */
export interface FarMember {
  /** Where the client believes it is. */
  shownAt: Point;
  /** Where its own zone last said it was. */
  reportedAt: Point;
}

/** A player's party, guild and contacts, as the realm last sent them. */
export const Social = defineComponent({
  /** Those with a party. */
  partyMembers: denseSet(),
  party: object<Party | undefined>({ handedOff: true }),
  /** By character id. Undefined outside a party. */
  farMembers: object<Map<number, FarMember> | undefined>(),
  /** The health and level that its party was last sent. */
  sharedStatus: object<string>({ initial: () => '' }),
  /** When it last had the turn for loot, by `counts.lootTurns`. */
  lootTurn: f64(),
  badge: object<GuildTag | undefined>({ handedOff: true }),
  /** By the id of the character that is blocked. */
  blocks: object<Map<number, readonly Block[]> | undefined>({ handedOff: true }),
  refuses: object<readonly InvitationKind[]>({ initial: () => [], handedOff: true }),
  /** A token bucket. */
  requestsFullAt: time({ saved: 'social' }),
});
