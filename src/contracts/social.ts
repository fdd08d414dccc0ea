// Parties, guilds and contacts. The realm owns them: a zone forwards players' requests, and receives notifications.

import type { CharacterSheet } from './characters.ts';
import type { Named, Remark, Sharing, SocialNotification } from './schemas/social.ts';

export type * from './schemas/social.ts';

export const MAX_IN_PARTY = 8;
export const MAX_IN_GUILD = 128;
/** Applies separately to friends and to ignored players. */
export const MAX_CONTACTS = 30;
export const MAX_NOTICE_LENGTH = 89;
export const INVITATION_MS = 60_000;

export const EXP_SHARINGS = ['byDamage', 'byLevel'] as const;
export const LOOT_SHARINGS = ['inTurn', 'free', 'byDamage'] as const;
export const DEFAULT_SHARING = { exp: 'byLevel', loot: 'inTurn' } as const;
/** An `applicant` is not a member yet. A `leaving` member has asked to leave, and still is one. */
export const RANKS = ['master', 'deputy', 'member', 'leaving', 'applicant'] as const;
export const BLOCKS = ['whispers', 'trades', 'invitations'] as const;
export const INVITATIONS = ['trade', 'party', 'guild', 'friend'] as const;

export type Rank = (typeof RANKS)[number];
export type Block = (typeof BLOCKS)[number];
export type InvitationKind = (typeof INVITATIONS)[number];
/** What a player can opt out of receiving. */
export type Refusal = InvitationKind | 'whispers' | 'addOns';
export type GroupKind = 'party' | 'guild';

/** What every group has. Parties and guilds take their ids from one rising sequence. */
export interface Group<Member extends { readonly id: number }> {
  readonly id: number;
  readonly members: readonly Member[];
}

/** A player, identified by id, or by name if the id is 0. */
export type Target = Named;

export type PartyRequest =
  | { readonly kind: 'invite' | 'accept' | 'decline' | 'kick' | 'handOver'; readonly target: Target }
  | { readonly kind: 'leave' }
  | { readonly kind: 'share'; readonly sharing: Partial<Sharing> };

export type GuildRequest =
  | { readonly kind: 'create'; readonly guild: string; readonly password: string }
  /** With another player's name, this accepts that applicant. */
  | { readonly kind: 'join'; readonly guild: string; readonly name: string }
  | { readonly kind: 'decline'; readonly guild: string }
  | { readonly kind: 'invite' | 'kick' | 'letLeave'; readonly name: string }
  | { readonly kind: 'setRank'; readonly name: string; readonly rank: 'master' | 'deputy' | 'member' }
  | { readonly kind: 'leave' }
  | { readonly kind: 'setNotice'; readonly text: string }
  | { readonly kind: 'disband'; readonly password: string };

export type ContactRequest =
  | { readonly kind: 'ask' | 'accept' | 'decline' | 'remove' | 'locate'; readonly name: string }
  | { readonly kind: 'ignore' | 'setBlocks'; readonly name: string; readonly blocks: readonly Block[] };

/** What a player asks of the realm. */
export type SocialRequest =
  | { readonly kind: 'party'; readonly request: PartyRequest }
  | { readonly kind: 'guild'; readonly request: GuildRequest }
  | { readonly kind: 'contact'; readonly request: ContactRequest };

/** What a zone tells the realm of one of its players. */
export type SocialReport =
  | SocialRequest
  | { readonly kind: 'entered'; readonly refuses: readonly Refusal[] }
  | { readonly kind: 'refuses'; readonly refuses: readonly Refusal[] }
  /** The client's view was rebuilt, so it may have missed notifications. */
  | { readonly kind: 'viewRebuilt' }
  /** A whisper to a player who is not in this zone. `requestId` is for add-on messages. */
  | { readonly kind: 'whisper'; readonly to: string; readonly remark: Remark; readonly requestId: number }
  | { readonly kind: 'remark'; readonly to: GroupKind; readonly remark: Remark }
  /** For party members in other zones. */
  | { readonly kind: 'status'; readonly sheet: CharacterSheet };

export const PARTY_ANSWERS = [
  'invited',
  'declined',
  'accepted',
  'kicked',
  'inAnotherParty',
  'alreadyInParty',
  'full',
  'notLeader',
  'absent',
  'refusesInvitations',
] as const;

export const GUILD_ANSWERS = [
  'nameTaken',
  'badName',
  'alreadyMember',
  'full',
  'cannotJoin',
  'masterCannotLeave',
  'masterOnly',
  'wrongPassword',
  'created',
  'disbanded',
  'joined',
  'declined',
  'left',
  'kicked',
  'hasGuild',
  'refusesInvitations',
  'joinRequested',
  'leaveRequested',
] as const;

export const CONTACT_CHANGES = ['added', 'removed', 'blocksSet', 'cameOrWent', 'located'] as const;
export const CONTACT_REFUSALS = ['alreadyListed', 'absent', 'listFull', 'badName'] as const;

export type PartyAnswer = (typeof PARTY_ANSWERS)[number];
export type GuildAnswer = (typeof GUILD_ANSWERS)[number];
export type ContactChange = (typeof CONTACT_CHANGES)[number];
export type ContactRefusal = (typeof CONTACT_REFUSALS)[number];

export type NotificationOf<Kind extends SocialNotification['kind']> = SocialNotification & { readonly kind: Kind };

/** A row of the console's guild list. */
export interface GuildRow extends Named {
  readonly master: string;
  readonly members: number;
  readonly online: number;
}

export interface GuildList {
  /** The total number of guilds in the shard. */
  readonly count: number;
  /** The first 100 guilds whose names begin with the search text, ignoring case. */
  readonly rows: readonly GuildRow[];
}

/** R-CHAT-2. The world silently drops a longer line, so adapters that can warn their client check first. */
export const MAX_LINE_LENGTH = 255;
