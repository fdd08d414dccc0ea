// Schemas for the social state and notifications in a recording.
import { z } from 'zod';
import {
  BLOCKS,
  CONTACT_CHANGES,
  CONTACT_REFUSALS,
  EXP_SHARINGS,
  GUILD_ANSWERS,
  LOOT_SHARINGS,
  MAX_IN_PARTY,
  PARTY_ANSWERS,
  RANKS,
  type Remark,
  type SocialNotification,
} from '../contracts/social.ts';
import { amount, id, natural, oneOf, point } from './shapes.ts';

const text = z.string();
const unixMs = z.int().min(0);

function numbers<const Name extends string>(...names: Name[]): Record<Name, z.ZodNumber> {
  return Object.fromEntries(names.map((name) => [name, z.number()])) as Record<Name, z.ZodNumber>;
}

const sheet = z.object({
  id,
  name: text,
  position: point,
  gold: natural,
  exp: amount,
  ...numbers('tid', 'face', 'hair', 'race', 'gender', 'class', 'hp', 'mp', 'sp'),
  stats: z.object({
    ...numbers('level', 'str', 'dex', 'con', 'wis', 'int', 'maxHp', 'maxMp', 'maxSp', 'defence', 'blockRate'),
    ...numbers('attackRating', 'dodgeRating', 'minDamage', 'maxDamage', 'attackSpeed', 'range', 'hitRange'),
    ...numbers('walkSpeed', 'runSpeed'),
  }),
});

/** The id may be any integer: for a player who was not found, it is whatever the client sent. */
const named = z.object({ id: z.int(), name: text });
const sharing = z.object({ exp: z.enum(EXP_SHARINGS), loot: z.enum(LOOT_SHARINGS) });
const member = named.extend({
  rank: z.enum(RANKS),
  joinedAt: unixMs,
  level: natural,
  tid: natural,
  isOnline: z.boolean(),
});
const guild = named.extend({ notice: text, createdAt: unixMs, members: z.array(member) });
const contact = named.extend({ blocks: z.array(z.enum(BLOCKS)), isFriend: z.boolean(), isOnline: z.boolean() });

const remark = oneOf<Remark>({
  line: z.object({ text, colour: text.optional() }),
  addOn: z.object({ prefix: text, payload: z.base64() }),
});

export const socialState = z.object({ contacts: z.array(contact), guild: guild.optional() });

export const notification = oneOf<SocialNotification>({
  party: z.object({ party: z.object({ id, members: z.array(sheet).max(MAX_IN_PARTY), sharing }).optional() }),
  sharingSet: z.object({ partyId: id, leaderId: id, sharing: sharing.partial() }),
  partyAnswer: z.object({ answer: z.enum(PARTY_ANSWERS), other: named }),
  memberStatus: z.object({ sheet }),
  guild: z.object({ guild }),
  guildMember: z.object({ change: z.enum(['listed', 'seen', 'left', 'kicked']), guild: text, member }),
  guildNotice: z.object({ guild: text, text }),
  guildDisbanded: z.object({ guild: text }),
  guildInvitation: z.object({ guild: text, from: text }),
  guildAnswer: z.object({ answer: z.enum(GUILD_ANSWERS), about: text.optional() }),
  contacts: z.object({ contacts: z.array(contact) }),
  contact: z.object({ change: z.enum(CONTACT_CHANGES), contact }),
  friendship: z.object({ step: z.enum(['asked', 'declined']), name: text }),
  contactRefused: z.object({ reason: z.enum(CONTACT_REFUSALS) }),
  remark: z.object({ to: z.enum(['party', 'guild']), from: named, remark }),
  whisper: z.object({ to: text, from: named, remark }),
  whisperFailed: z.object({
    to: text,
    isOnline: z.boolean(),
    requestId: z
      .int()
      .min(0)
      .max(2 ** 32 - 1)
      .optional(),
  }),
});
