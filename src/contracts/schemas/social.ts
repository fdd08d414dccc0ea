import { z } from 'zod';
import * as social from '../social.ts';
import { sheet } from './characters.ts';
import { type Infer, id, natural, text, unixMs, variant } from './common.ts';

/** The id may be any integer: for a player who was not found, it is whatever the client sent. */
const named = z.object({ id: z.int(), name: text });
export type Named = Infer<typeof named>;

const sharing = z.object({ exp: z.enum(social.EXP_SHARINGS), loot: z.enum(social.LOOT_SHARINGS) });
export type Sharing = Infer<typeof sharing>;

/** The leader comes first. The sheets are for members in other zones, and show no gold or experience. */
const party = z.object({ id, members: z.array(sheet).max(social.MAX_IN_PARTY), sharing });
export type Party = Infer<typeof party>;

export const rank = z.enum(social.RANKS);
const member = named.extend({ rank, joinedAt: unixMs, level: natural, tid: natural, isOnline: z.boolean() });
export type GuildMember = Infer<typeof member>;

const guild = named.extend({ notice: text, createdAt: unixMs, members: z.array(member) });
export type Guild = Infer<typeof guild>;

/** What other players see of a character's guild. */
const guildTag = z.object({ guild: text, member });
export type GuildTag = Infer<typeof guildTag>;

/** A friend, or else an ignored player. */
export const contact = named.extend({
  blocks: z.array(z.enum(social.BLOCKS)),
  isFriend: z.boolean(),
  isOnline: z.boolean(),
});
export type Contact = Infer<typeof contact>;

/** A character's social state at admission. Changes made while it is still entering follow as notifications. */
export const socialState = z.object({ contacts: z.array(contact), guild: guild.optional() });
export type SocialState = Infer<typeof socialState>;

/** What a player says to a group. */
const remark = z.discriminatedUnion('kind', [
  variant('line', { text, colour: text.optional() }),
  variant('addOn', { prefix: text, payload: z.base64() }),
]);
export type Remark = Infer<typeof remark>;

/** What the realm tells players. */
export const notification = z.discriminatedUnion('kind', [
  // The receiver's party as it now is, or none.
  variant('party', { party: party.optional() }),
  variant('sharingSet', { partyId: id, leaderId: id, sharing: sharing.partial() }),
  variant('partyAnswer', { answer: z.enum(social.PARTY_ANSWERS), other: named }),
  variant('memberStatus', { sheet }),
  variant('guild', { guild }),
  // `listed` is a new member or rank. `seen` is a member's login, logout or new level.
  variant('guildMember', { change: z.enum(['listed', 'seen', 'left', 'kicked']), ...guildTag.shape }),
  variant('guildNotice', { guild: text, text }),
  variant('guildDisbanded', { guild: text }),
  variant('guildInvitation', { guild: text, from: text }),
  variant('guildAnswer', { answer: z.enum(social.GUILD_ANSWERS), about: text.optional() }),
  variant('contacts', { contacts: z.array(contact) }),
  variant('contact', { change: z.enum(social.CONTACT_CHANGES), contact }),
  variant('friendship', { step: z.enum(['asked', 'declined']), name: text }),
  variant('contactRefused', { reason: z.enum(social.CONTACT_REFUSALS) }),
  variant('remark', { to: z.enum(['party', 'guild']), from: named, remark }),
  variant('whisper', { to: text, from: named, remark }),
  // `requestId` is present for an add-on message.
  variant('whisperFailed', { to: text, isOnline: z.boolean(), requestId: z.uint32().optional() }),
]);
export type SocialNotification = Infer<typeof notification>;
