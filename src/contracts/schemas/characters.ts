import { z } from 'zod';
import { GOLD_CAP, MAX_LEVEL } from '../characters.ts';
import { amount, type Infer, id, natural, point, text, unixMs } from './common.ts';

export const level = id.max(MAX_LEVEL);
export const gold = natural.max(GOLD_CAP);

export const storedItem = z.object({
  /** Never reused: the epoch of the realm or zone that created the item, and a counter. */
  id: text,
  tid: natural,
  count: id,
  worn: z.boolean(),
  /** The body part if worn, and otherwise the bag slot. */
  slot: natural,
});
export type StoredItem = Infer<typeof storedItem>;

const looks = z.object({ tid: natural, face: natural, hair: natural });
export type Looks = Infer<typeof looks>;

/** Protocol-specific appearance data in base64, by protocol. Only that protocol's adapter reads it. */
const opaqueLooks = z.record(text, z.base64());
export type OpaqueLooks = Infer<typeof opaqueLooks>;

/** The part of a character that only the realm changes. */
export const profile = looks.extend({
  id,
  name: text,
  account: text,
  slot: natural,
  opaqueLooks: opaqueLooks.optional(),
});
export type CharacterProfile = Infer<typeof profile>;

const condition = z.object({ exp: amount, hp: natural, mp: natural, sp: natural, gold, position: point });

const knownSkill = z.object({ tid: id, level: id });
export type KnownSkill = Infer<typeof knownSkill>;

/** Slots name what they hold by TID, since ids change between logins. Below a percent, the client drinks by itself. */
const shortcutBar = z.object({
  slots: z.array(z.object({ index: natural, holds: z.enum(['skill', 'item']), tid: id })),
  hpPotionTid: z.int32(),
  mpPotionTid: z.int32(),
  hpPercent: natural,
  mpPercent: natural,
  showsHelmet: z.boolean(),
});
export type ShortcutBar = Infer<typeof shortcutBar>;

const amounts = z.record(text, z.number()).optional();
/** Times are in milliseconds from the save. */
const savedStatus = z.looseObject({
  effect: z.looseObject({
    key: text,
    points: amounts,
    percent: amounts,
    factors: amounts,
    periodMs: amount.min(1).optional(),
  }),
  until: z.number(),
  statesUntil: z.number(),
  nextAt: z.number(),
  states: natural,
  stacks: id,
  damage: z.array(amount).optional(),
});

/** A quest or a title that is being worked for. It has a count for each goal. */
const progress = z.object({ tid: id, counts: z.array(natural), takenAt: unixMs });
export type Progress = Infer<typeof progress>;

/** By TID: when it was last done. */
const doneAt = z.record(text, unixMs);
export type DoneAt = Infer<typeof doneAt>;

const wornTitle = z.object({ tid: natural, changedAt: unixMs });
export type WornTitle = Infer<typeof wornTitle>;

/** The part that checkpoints save. Components may add fields, which the realm stores as they are. */
export const state = condition.extend({
  level,
  items: z.array(storedItem),
  /** The edit for which `gold` and `items` were locked, if they were. */
  lock: text.optional(),
  skills: z.array(knownSkill).optional(),
  shortcuts: shortcutBar.optional(),
  statuses: z.array(savedStatus).optional(),
  quests: z.array(progress).optional(),
  questsDone: doneAt.optional(),
  titleGoals: z.array(progress).optional(),
  titles: doneAt.optional(),
  wornTitle: wornTitle.optional(),
  /** The name of a safe region. */
  boundTo: text.optional(),
  lastPortalId: id.optional(),
  returnTo: point.optional(),
  /** Scripts' saved components by name, each as JSON. */
  scripts: z.record(text, text).optional(),
  /** Remaining milliseconds, by cooldown name. */
  cooldowns: z.record(text, amount).optional(),
});
export type CharacterState = Infer<typeof state>;

const statName = z.enum([
  ...(['level', 'str', 'dex', 'con', 'wis', 'int', 'maxHp', 'maxMp', 'maxSp'] as const),
  ...(['defence', 'attackRating', 'dodgeRating', 'blockRate', 'minDamage', 'maxDamage'] as const),
  ...(['attackSpeed', 'range', 'hitRange', 'walkSpeed', 'runSpeed'] as const),
]);
const stats = z.record(statName, z.number());
export const STAT_NAMES = statName.options;
export type StatBlock = Infer<typeof stats>;

/** All that a client can be shown of a character. */
export const sheet = looks
  .extend(condition.shape)
  .extend({ id, name: text, race: z.number(), gender: z.number(), class: z.number(), stats });
export type CharacterSheet = Infer<typeof sheet>;
