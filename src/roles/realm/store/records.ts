// The store's records, as `db check` verifies them.
import { z } from 'zod';
import { profile, state } from '../../../contracts/schemas/characters.ts';
import { type Infer, natural, text, unixMs } from '../../../contracts/schemas/common.ts';
import { contact, rank } from '../../../contracts/schemas/social.ts';

export const isGuildName = (name: string): boolean => /^[A-Za-z\d]{1,32}$/.test(name);

/** The SHA-256 of the link's key, and the ISO time at which it expires. */
const link = z.object({ hash: text, until: text }).optional();

const account = z.object({
  /** As it was first typed. Its key is in lower case. */
  name: text,
  /** Argon2id, with its parameters and salt. Empty for a bot's account, so that nobody can sign in to it. */
  passwordHash: text,
  /** A second password that is valid for the game only, not for the website. */
  gamePasswordHash: text.optional(),
  /** The password has crossed a network in AuPacket's cipher, so it does not open the console. */
  isPasswordExposed: z.boolean().optional(),
  /** Networks that the account has signed in from, latest last. Attempts from them are not slowed by others' guesses. */
  knownNetworks: z.array(text).optional(),
  links: z.object({ reset: link, export: link }).optional(),
  gmLevel: natural,
  createdAt: text,
  characterIds: z.array(natural),
});
export type AccountRecord = Infer<typeof account>;

const signIn = z.object({ at: unixMs, via: z.enum(['game', 'web', 'dfc', 'ffxiv1']) });
/** `addresses` has the latest sign-in from each network, latest first. */
const signIns = z.object({ last: signIn, addresses: z.array(signIn.extend({ address: text })) });
export type SignInRecord = Infer<typeof signIns>;

/** The reason and end time of a ban or a mute. It has no end if it is permanent. */
const terms = z.object({ reason: text, until: z.iso.datetime().optional() });
export type Terms = Infer<typeof terms>;

/** Characters are kept by id alone, so a rename needs no change here. Only a leaving member has `leavesAt`. */
const member = z.object({ id: natural, rank, joinedAt: unixMs, leavesAt: unixMs.optional() });
export type MemberRecord = Infer<typeof member>;

const guild = z.object({
  id: natural,
  name: text.refine(isGuildName),
  notice: text,
  createdAt: unixMs,
  passwordHash: text,
  isPasswordUnicode: z.boolean().optional(),
  isNoticeUnicode: z.boolean().optional(),
  members: z.array(member),
});
export type GuildRecord = Infer<typeof guild>;

const storedContact = contact.pick({ isFriend: true, blocks: true }).extend({ id: natural });
export type ContactRecord = Infer<typeof storedContact>;

const rate = z.number().min(0).max(100);
/** `value` has no end. `timed` counts in its place while it lasts. */
const rateOverride = z.object({
  value: rate.optional(),
  timed: z.object({ value: rate, until: z.iso.datetime() }).optional(),
});
export type RateOverride = Infer<typeof rateOverride>;

const schedule = z.object({
  name: text,
  /** Cron's five fields, or one local time. */
  when: text,
  timeZone: text,
  line: text,
  /** As the audit log names it, and its GM level at the time. */
  maker: text,
  level: natural,
  createdAt: z.iso.datetime(),
  /** No run up to this time is still to be made. */
  doneUntil: z.iso.datetime(),
  last: z.object({ at: z.iso.datetime(), ok: z.boolean(), reply: text }).optional(),
});
export type Schedule = Infer<typeof schedule>;

/** The records of `meta` that GMs set. */
export const GM_META = {
  maintenance: z.object({ isOn: z.boolean(), reason: text }),
  rates: z.record(text, rateOverride),
  schedules: z.array(schedule),
};
export type GmMeta = { readonly [Key in keyof typeof GM_META]: Infer<(typeof GM_META)[Key]> };
export const GM_META_KEYS = Object.keys(GM_META) as (keyof GmMeta)[];

export const SHAPES = { terms, account, signIns, profile, state, guild, contacts: z.array(storedContact) };
