import { z } from 'zod';
import { STATS, type StatAmounts } from '../../tables/effects.ts';
import { MAX_SKILL_TID } from '../../tables/skill.ts';
import { check, nameSchema, optionsSchema } from './schema.ts';

/** Every amount counts once for each stack. */
export interface StatusDefinition {
  /** Players see it. A status replaces the one of the same name, or adds to its stacks. */
  readonly name: string;
  /** By default it lasts until its bearer dies, or the fight of the monster that gave it ends. A new stack starts it afresh. */
  readonly forMs?: number;
  /** The default is 1. */
  readonly maxStacks?: number;

  /** HP lost and gained every `everyMs` (1,000). Defence does not count. */
  readonly damage?: number;
  readonly heal?: number;
  readonly everyMs?: number;

  /** Factors, as in a boost. Each stack multiplies again. */
  readonly modifiers?: {
    readonly speed?: number;
    readonly damage?: number;
    readonly attackSpeed?: number;
    readonly damageTaken?: number;
  };
  /** Points to add, which may be negative. */
  readonly stats?: Omit<StatAmounts, 'speed'>;

  /** It cannot move, attack or cast. */
  readonly stun?: boolean;
  /** It cannot move. */
  readonly root?: boolean;
  /** It runs from whoever gave the status, and can do nothing else. */
  readonly fear?: boolean;
  /** It cannot cast. */
  readonly silence?: boolean;
  /** No attack, skill or strike reaches it. A monster stays in its fight meanwhile. */
  readonly untargetable?: boolean;
  /** The share of its maximum HP, from 0 to 1, that damage cannot take it below. */
  readonly healthFloor?: number;

  /** A hostile status outlasts a logout, and cures end it. By default, one is hostile if it does any harm. */
  readonly hostile?: boolean;
  /** By default, a hostile one is. */
  readonly dispellable?: boolean;
  /** The TID of the skill whose icon the game's own client shows for it. */
  readonly looksLike?: number;
}

export interface Status extends StatusDefinition {
  readonly definition: 'status';
}

const flag = z.boolean().optional();
const factor = z.number().min(0).max(100).optional();
const points = z.number().int().min(0).max(1e9).optional();
const statPoints = z.number().int().min(-1e6).max(1e6).optional();

export const statPointsSchema = optionsSchema(
  Object.fromEntries(STATS.flatMap((name) => (name === 'speed' ? [] : [[name, statPoints]]))),
);

const statusSchema = optionsSchema({
  definition: z.literal('status').optional(),
  name: nameSchema,
  forMs: z.number().min(0).max(3.2e11).optional(),
  maxStacks: z.number().int().min(1).max(255).optional(),
  damage: points,
  heal: points,
  everyMs: z.number().min(100).max(3.2e11).optional(),
  modifiers: optionsSchema({ speed: factor, damage: factor, attackSpeed: factor, damageTaken: factor }).optional(),
  stats: statPointsSchema.optional(),
  stun: flag,
  root: flag,
  fear: flag,
  silence: flag,
  untargetable: flag,
  healthFloor: z.number().gt(0).max(1).optional(),
  hostile: flag,
  dispellable: flag,
  looksLike: z.number().int().min(1).max(MAX_SKILL_TID).optional(),
});

/** Something that affects a creature for a time. It is known by its name, and needs no export. */
export function defineStatus(options: StatusDefinition): Status {
  check('defineStatus', statusSchema, options);
  return { ...options, definition: 'status' };
}
