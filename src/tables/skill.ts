// A skill as the rules use it. `skills.ts` reads it from the tables.

import type { Effect } from './effects.ts';

/** R-SKILL-1 */
export const NORMAL_ATTACK_TID = 222;
/** Leaves room beside a skill's TID in the ids that clients are sent. */
export const MAX_SKILL_TID = 2 ** 28 - 1;

/** T-SKILL-6. A friendly `target` skill can name an ally. */
export type SkillShape = 'caster' | 'target' | 'aroundCaster' | 'aroundTarget' | 'box' | 'party';

/** Which statuses it ends. */
export type Dispel = 'hostile' | 'all' | 'stunsAndSlows' | 'states';

/** One type of damage in a skill's hit. */
export interface HitPart {
  /** An index into `DamageParts`. */
  readonly type: number;
  readonly points: number;
  /** Added to the caster's roll, in percent of it. */
  readonly percent: number;
}

export interface Healing {
  readonly hp: number;
  readonly mp: number;
  readonly hpPercent: number;
  readonly mpPercent: number;
}

/** Distances are in units. */
export interface SkillLevel {
  readonly level: number;
  readonly requiredLevel: number;
  readonly points: number;
  /** The gold for learning it or for the upgrade to it. At 0 it is not sold. */
  readonly price: number;

  readonly mp: number;
  readonly castMs: number;
  readonly cooldownMs: number;
  /** 0: the caster's attack range. */
  readonly range: number;
  /** A circle's radius, or a box's length. At 0 there is no area. */
  readonly radius: number;
  readonly width: number;
  readonly maxTargets: number;
  readonly isBlockable: boolean;

  readonly hit: readonly HitPart[];
  readonly healing?: Healing;
  readonly effect?: Effect;
  readonly durationMs: number;
  /** How long the effect's state lasts, and in what percent of cases it takes (R-STATUS-4). */
  readonly stateMs: number;
  readonly chance: number;
}

export interface Skill {
  readonly tid: number;
  readonly name: string;
  /** An `onHit` skill is never cast: its effect comes with a monster's attacks (R-MAI-5). */
  readonly kind: 'active' | 'passive' | 'onHit';
  readonly isHostile: boolean;
  readonly shape: SkillShape;
  /** T-SKILL-7 */
  readonly requirement: number;
  readonly dispel?: Dispel;
  /** Who can learn it. Empty if nobody can (T-SKILL-3). */
  readonly classes: readonly { readonly race: number; readonly class: number }[];
  readonly isHeroic: boolean;
  /** The highest level that a trainer teaches. */
  readonly maxLevel: number;
  /** Index 0 is level 1, which is always there. */
  readonly levels: readonly SkillLevel[];
  /** How much of it the rules carry out (R-SKILL-12). */
  readonly works: 'wholly' | 'partly' | 'notAtAll';
}

/** A level beyond the table's last row counts as that row. */
export function levelOf({ levels }: Skill, level: number): SkillLevel {
  return levels[Math.min(level, levels.length) - 1];
}

export function isLearnableBy({ classes }: Skill, learner: { readonly race: number; readonly class: number }): boolean {
  return classes.some((one) => one.race === learner.race && one.class === learner.class);
}

/** A row of `aidatatable`. A percent of 100 changes nothing. */
export interface MonsterAi {
  readonly attacks: boolean;
  readonly isFixed: boolean;
  /** R-MAI-1 and R-MAI-2. With a range of 0 it only retaliates. */
  readonly sight: { readonly range: number; readonly sparesLevelsAbove: number };
  readonly skills: readonly {
    readonly tid: number;
    readonly level: number;
    /** The share of its HP at or below which it may be used. */
    readonly fromHealth: number;
    readonly usesPerLife: number;
  }[];
  readonly hate: {
    readonly race: number;
    readonly racePercent: number;
    readonly class: number;
    readonly classPercent: number;
  };
  readonly summons: { readonly tids: readonly number[]; readonly count: number };
  readonly followers: {
    readonly tids: readonly number[];
    readonly count: number;
    readonly min: number;
    readonly perLife: number;
  };
  /** 0: none. */
  readonly pinchTid: number;
}
