// Parties, guilds and contacts. The realm owns them: a zone forwards players' requests, and receives notifications.
import type { CharacterSheet } from './characters.ts';

export const MAX_IN_PARTY = 8;
export const MAX_IN_GUILD = 128;
/** Applies separately to friends and to ignored players. */
export const MAX_CONTACTS = 30;
export const MAX_NOTICE_LENGTH = 89;
export const INVITATION_MS = 60_000;

export const EXP_SHARINGS = ['byDamage', 'byLevel'] as const;
export const LOOT_SHARINGS = ['inTurn', 'free', 'byDamage'] as const;
/**
 * An `applicant` has asked to join, and is not a member yet. A `leaving` member has asked to leave, but is still a
 * member.
 */
export const RANKS = ['master', 'deputy', 'member', 'leaving', 'applicant'] as const;
export const BLOCKS = ['whispers', 'trades', 'invitations'] as const;
export const INVITATIONS = ['trade', 'party', 'guild', 'friend'] as const;

export type Rank = (typeof RANKS)[number];
export type Block = (typeof BLOCKS)[number];
export type InvitationKind = (typeof INVITATIONS)[number];
/** What a player can opt out of receiving. */
export type Refusal = InvitationKind | 'whispers' | 'addOns';
export type GroupKind = 'party' | 'guild';

export interface Named {
  readonly id: number;
  readonly name: string;
}

/** What every group has. Parties and guilds take their ids from one rising sequence. */
export interface Group<Member extends { readonly id: number }> {
  readonly id: number;
  readonly members: readonly Member[];
}

export interface Sharing {
  readonly exp: (typeof EXP_SHARINGS)[number];
  readonly loot: (typeof LOOT_SHARINGS)[number];
}

/** The leader comes first. The sheets are for members in other zones, and show no gold or experience. */
export interface Party extends Group<CharacterSheet> {
  readonly sharing: Sharing;
}

export interface GuildMember extends Named {
  readonly rank: Rank;
  /** Unix milliseconds. */
  readonly joinedAt: number;
  readonly level: number;
  readonly tid: number;
  readonly isOnline: boolean;
}

export interface Guild extends Group<GuildMember> {
  readonly name: string;
  readonly notice: string;
  /** Unix milliseconds. */
  readonly createdAt: number;
}

/** What other players see of a character's guild. */
export interface GuildTag {
  readonly guild: string;
  readonly member: GuildMember;
}

/** A friend, or else an ignored player. */
export interface Contact extends Named {
  readonly isFriend: boolean;
  readonly blocks: readonly Block[];
  readonly isOnline: boolean;
}

/** A character's social state at admission. Changes made while it is still entering follow as notifications. */
export interface SocialState {
  readonly contacts: readonly Contact[];
  readonly guild?: Guild;
}

/** What a player says to a group. An add-on's payload is in base64. */
export type Remark =
  | { readonly kind: 'line'; readonly text: string; readonly colour?: string }
  | { readonly kind: 'addOn'; readonly prefix: string; readonly payload: string };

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

/** What the realm tells players. */
export type SocialNotification =
  /** The receiver's party as it now is, or none. */
  | { readonly kind: 'party'; readonly party?: Party }
  | {
      readonly kind: 'sharingSet';
      readonly partyId: number;
      readonly leaderId: number;
      readonly sharing: Partial<Sharing>;
    }
  | { readonly kind: 'partyAnswer'; readonly answer: PartyAnswer; readonly other: Named }
  | { readonly kind: 'memberStatus'; readonly sheet: CharacterSheet }
  /** The receiver's full guild. */
  | { readonly kind: 'guild'; readonly guild: Guild }
  /** `listed` is a new member or rank. `seen` is a member's login, logout or new level. */
  | ({ readonly kind: 'guildMember'; readonly change: 'listed' | 'seen' | 'left' | 'kicked' } & GuildTag)
  | { readonly kind: 'guildNotice'; readonly guild: string; readonly text: string }
  | { readonly kind: 'guildDisbanded'; readonly guild: string }
  | { readonly kind: 'guildInvitation'; readonly guild: string; readonly from: string }
  | { readonly kind: 'guildAnswer'; readonly answer: GuildAnswer; readonly about?: string }
  /** The receiver's full contact list. */
  | { readonly kind: 'contacts'; readonly contacts: readonly Contact[] }
  | { readonly kind: 'contact'; readonly change: ContactChange; readonly contact: Contact }
  | { readonly kind: 'friendship'; readonly step: 'asked' | 'declined'; readonly name: string }
  | { readonly kind: 'contactRefused'; readonly reason: ContactRefusal }
  | { readonly kind: 'remark'; readonly to: GroupKind; readonly from: Named; readonly remark: Remark }
  | { readonly kind: 'whisper'; readonly to: string; readonly from: Named; readonly remark: Remark }
  /** `requestId` is present for an add-on message. */
  | { readonly kind: 'whisperFailed'; readonly to: string; readonly isOnline: boolean; readonly requestId?: number };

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
