import { z } from 'zod';
import { MAX_ATTACK_SPEED, MAX_SPEED } from '../../../components/monster.ts';
import { MAP_EDGE } from '../../tables/content.ts';
import type { Place } from './entities.ts';
import { check, namedPlaceSchema, nameSchema, optionsSchema, shownNameSchema, tidSchema as tid } from './schema.ts';

const whole = (min: number, max: number): z.ZodOptional<z.ZodNumber> => z.number().int().min(min).max(max).optional();
const amount = whole(0, 1e9);
const stat = whole(0, 1e6);

/** Speeds are in tenths of a unit a second, `attackSpeed` in hits a minute, and `hitRange` is the body's radius. */
type StatName =
  | 'level'
  | 'maxHp'
  | 'defence'
  | 'attackRating'
  | 'dodgeRating'
  | 'minDamage'
  | 'maxDamage'
  | 'attackSpeed'
  | 'range'
  | 'hitRange'
  | 'walkSpeed'
  | 'runSpeed'
  | 'exp'
  | 'minGold'
  | 'maxGold'
  | 'dropRank';

export interface MonsterOptions {
  /** Players see it, and behaviours and `/spawn` know the monster by it. */
  readonly name: string;
  /** The TID that clients draw it as. Whatever is not given here is that template's. */
  readonly like: number;
  /** Creatures of different factions are enemies. The default is `'monsters'`, and players are in `'players'`. */
  readonly faction?: string;
  readonly stats?: { readonly [Name in StatName]?: number };
  readonly spawns?: readonly {
    /** A place, or the name of one on a Tiled map. */
    readonly at: Place | string;
    /** The default is 1. */
    readonly count?: number;
    /** Homes lie up to this far from `at` on each axis. The default is 0. */
    readonly radius?: number;
    /** Counted from when the corpse goes. The default is 60. */
    readonly respawnSeconds?: number;
  }[];
  /** In place of the template's own drops. `chance` is from 0 to 1, by default 1; `count` may be `[min, max]`. */
  readonly loot?: readonly {
    readonly item: number;
    readonly count?: number | readonly [number, number];
    readonly chance?: number;
  }[];
}

export interface MonsterDefinition extends MonsterOptions {
  readonly definition: 'monster';
}

/** A TID, or a monster from `defineMonster`, or its name. */
export type MonsterKey = number | string | MonsterDefinition;

export const monsterKeySchema = z.union([tid, z.string(), z.object({ definition: z.literal('monster') })]);

const pileCount = z.number().int().min(1).max(1e9);
const monsterSchema = optionsSchema({
  definition: z.literal('monster').optional(),
  name: shownNameSchema('\\p{L}', 'a letter'),
  like: tid,
  faction: nameSchema.optional(),
  stats: optionsSchema({
    level: whole(1, 120),
    maxHp: whole(1, 1e9),
    defence: stat,
    attackRating: stat,
    dodgeRating: stat,
    minDamage: amount,
    maxDamage: amount,
    attackSpeed: whole(1, MAX_ATTACK_SPEED),
    range: stat,
    hitRange: stat,
    walkSpeed: whole(0, MAX_SPEED),
    runSpeed: whole(0, MAX_SPEED),
    exp: amount,
    minGold: amount,
    maxGold: amount,
    dropRank: stat,
  } satisfies Record<StatName, unknown>).optional(),
  spawns: z
    .array(
      optionsSchema({
        at: namedPlaceSchema,
        count: whole(1, 10_000),
        radius: z.number().min(0).max(MAP_EDGE).optional(),
        respawnSeconds: whole(0, 2_000_000),
      }),
    )
    .optional(),
  loot: z
    .array(
      optionsSchema({
        item: tid,
        count: z
          .union([pileCount, z.tuple([pileCount, pileCount]).refine(([min, max]) => min <= max, 'must be [min, max]')])
          .optional(),
        chance: z.number().min(0).max(1).optional(),
      }),
    )
    .max(200)
    .optional(),
});

/** A new kind of monster, without touching the tables. Export it from a file in the behaviours folder. */
export function defineMonster(options: MonsterOptions): MonsterDefinition {
  check('defineMonster', monsterSchema, options);
  return { ...options, definition: 'monster' };
}
