import type { Badge, Block, InvitationKind, Party } from '../src/messages/social.ts';
import type { Point } from '../src/tables/content.ts';
import { objectColumn } from './object-column.ts';

/** A party member that a client knows, and does not see. */
export interface FarMember {
  /** Where the client believes it is. */
  shownAt: Point;
  /** Where its own zone last said it was. */
  reportedAt: Point;
}

/** A player's ties to others, as the realm last gave them. */
export interface Social {
  readonly party: (Party | undefined)[];
  /** By character id. Undefined outside a party. */
  readonly farMembers: (Map<number, FarMember> | undefined)[];
  /** What its party last heard of it. */
  readonly sharedStatus: string[];
  /** When it last had the turn for loot, by `counts.lootTurns`. */
  readonly lootTurn: Float64Array;
  readonly badge: (Badge | undefined)[];
  /** By the id of the character that is blocked. */
  readonly blocks: (Map<number, readonly Block[]> | undefined)[];
  readonly refuses: (readonly InvitationKind[])[];
  /** A token bucket. */
  readonly requestsFullAt: Float64Array;
}

export function createSocial(capacity: number): Social {
  return {
    party: objectColumn(capacity),
    farMembers: objectColumn(capacity),
    sharedStatus: objectColumn(capacity),
    lootTurn: new Float64Array(capacity),
    badge: objectColumn(capacity),
    blocks: objectColumn(capacity),
    refuses: objectColumn(capacity),
    requestsFullAt: new Float64Array(capacity),
  };
}
