import { z } from 'zod';
import { MAX_LEVEL } from '../../contracts/characters.ts';
import { MAP_EDGE } from '../../tables/content.ts';
import { MAX_TITLE_GOALS } from '../../tables/quest.ts';
import type { Place } from './entities.ts';
import { type Goods, goodsSchema, type Stack, stackSchema } from './goods.ts';
import { type MonsterKey, monsterKeySchema } from './monster.ts';
import type { NpcDefinition } from './npc.ts';
import { check, lineSchema, nameSchema, optionsSchema, placeSchema, textSchema, tidSchema } from './schema.ts';
import { type StatusDefinition, statPointsSchema } from './status.ts';

type OneOrMore<Item> = Item | readonly Item[];

/** One from `defineQuest`, or its name, or a TID. */
export type QuestKey = Quest | string | number;
export type TitleKey = Title | string | number;
/** One from `defineNpc`, or a name, with or without its role. `*` stands for anything, as in `<Chief>*`. */
export type NpcKey = NpcDefinition | string;

export type Goal = {
  /** In place of the usual wording. */
  readonly text?: string;
} & (
  | ({ readonly count?: number } & (
      | { readonly kill: OneOrMore<MonsterKey> }
      /** Have that many of the item in the bag. A quest takes them when it is handed in. */
      | { readonly collect: number }
      | { readonly loot: number }
      | { readonly use: number }
    ))
  | { readonly talk: NpcKey }
  /** The default radius is 500. */
  | { readonly reach: Place; readonly radius?: number }
  /** The monster appears and follows the player. The quest fails if it dies or is left behind. */
  | { readonly escort: MonsterKey; readonly to: Place; readonly radius?: number }
  | { readonly level: number }
  | { readonly quest: QuestKey }
);

interface TaskOptions<Key> {
  readonly name: string;
  /** Progress is saved under it. By default it follows from the name, so pin it before you change that. */
  readonly tid?: number;
  /** Up to 12 lines. */
  readonly text?: string;
  readonly minLevel?: number;
  readonly maxLevel?: number;
  /** These two are as numbered in the tables. By default, all. */
  readonly races?: readonly number[];
  readonly classes?: readonly number[];
  /** What must be done first. */
  readonly after?: OneOrMore<Key>;
  readonly goals?: readonly Goal[];
}

export interface QuestOptions extends TaskOptions<QuestKey> {
  /** Without one, it is taken and handed in anywhere. */
  readonly giver?: OneOrMore<NpcKey>;
  /** By default, the giver. */
  readonly receiver?: OneOrMore<NpcKey>;
  /** What the receiver says. */
  readonly doneText?: string;
  /** Items that a kill puts in the bag while a `collect` goal lacks them. `chance` is from 0 to 1, by default 1. */
  readonly drops?: readonly { readonly item: number; readonly from: OneOrMore<MonsterKey>; readonly chance?: number }[];
  readonly reward?: Goods;
  /** The player gets one of these too. */
  readonly choices?: readonly Stack[];
  /** It can be done again after each `quests.reset_hour`. */
  readonly daily?: boolean;
}

export interface TitleOptions extends TaskOptions<TitleKey> {
  /** With a price, a player must take it on, and claim it. Otherwise it comes by itself once its goals are met. */
  readonly price?: Goods;
  /** Points to add while it is worn. */
  readonly stats?: StatusDefinition['stats'];
  /** The TIDs of passive skills that apply while it is worn. */
  readonly skills?: readonly number[];
}

export interface Quest extends QuestOptions {
  readonly definition: 'quest';
}

export interface Title extends TitleOptions {
  readonly definition: 'title';
}

const MAX_QUEST_GOALS = 8;

const oneOrMore = (schema: z.ZodType): z.ZodType => z.union([schema, z.array(schema).min(1).max(50)]);
const keySchema = (kind: string): z.ZodType =>
  z.union([tidSchema, z.string(), z.object({ definition: z.literal(kind) })]);
const npcKey = z.union([z.string().min(1), z.object({ definition: z.literal('npc') })]);
const level = z.number().int().min(1).max(MAX_LEVEL);
const count = z.number().int().min(1).max(1e6).optional();
const radius = z.number().positive().max(MAP_EDGE).optional();

/** By the option that names a goal's kind. */
const GOAL_SHAPES: Record<string, z.ZodRawShape> = {
  kill: { kill: oneOrMore(monsterKeySchema), count },
  collect: { collect: tidSchema, count },
  loot: { loot: tidSchema, count },
  use: { use: tidSchema, count },
  talk: { talk: npcKey },
  reach: { reach: placeSchema, radius },
  escort: { escort: monsterKeySchema, to: placeSchema, radius },
  level: { level },
  quest: { quest: keySchema('quest') },
};

function checkGoals(caller: string, goals: readonly Goal[] | undefined, kinds: readonly string[]): void {
  for (const [index, goal] of (goals ?? []).entries()) {
    const kind = kinds.find((one) => one in goal);
    if (!kind) throw new TypeError(`${caller}: goals.${index}: must have one of ${kinds.join(', ')}`);
    check(`${caller}: goals.${index}`, optionsSchema({ ...GOAL_SHAPES[kind], text: lineSchema.optional() }), goal);
  }
}

const taskShape = (kind: string, maxGoals: number): z.ZodRawShape => ({
  definition: z.literal(kind).optional(),
  name: nameSchema,
  tid: tidSchema.optional(),
  text: textSchema.optional(),
  minLevel: level.optional(),
  maxLevel: level.optional(),
  races: z.array(z.number().int()).optional(),
  classes: z.array(z.number().int()).optional(),
  after: oneOrMore(keySchema(kind)).optional(),
  goals: z.array(z.object({})).max(maxGoals).optional(),
});

const questSchema = optionsSchema({
  ...taskShape('quest', MAX_QUEST_GOALS),
  giver: oneOrMore(npcKey).optional(),
  receiver: oneOrMore(npcKey).optional(),
  doneText: textSchema.optional(),
  drops: z
    .array(
      optionsSchema({
        item: tidSchema,
        from: oneOrMore(monsterKeySchema),
        chance: z.number().min(0).max(1).optional(),
      }),
    )
    .max(MAX_QUEST_GOALS)
    .optional(),
  reward: goodsSchema.optional(),
  choices: z.array(stackSchema).max(8).optional(),
  daily: z.boolean().optional(),
});

const titleSchema = optionsSchema({
  ...taskShape('title', MAX_TITLE_GOALS),
  price: goodsSchema.optional(),
  stats: statPointsSchema.optional(),
  skills: z.array(tidSchema).max(5).optional(),
});

/** Export it from a file in the behaviours folder. */
export function defineQuest(options: QuestOptions): Quest {
  check('defineQuest', questSchema, options);
  checkGoals('defineQuest', options.goals, Object.keys(GOAL_SHAPES));
  if ((options.goals ?? []).filter((goal) => 'escort' in goal).length > 1)
    throw new TypeError('defineQuest: goals: only one can be an escort');
  if (options.receiver && !options.giver) throw new TypeError('defineQuest: a receiver needs a giver');
  return { ...options, definition: 'quest' };
}

/** Export it from a file in the behaviours folder. One with no goals and no price comes only from `act.grantTitle`. */
export function defineTitle(options: TitleOptions): Title {
  check('defineTitle', titleSchema, options);
  const kinds = Object.keys(GOAL_SHAPES).filter((kind) => kind !== 'escort');
  checkGoals('defineTitle', options.goals, kinds);
  return { ...options, definition: 'title' };
}
