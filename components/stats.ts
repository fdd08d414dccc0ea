import type { StatBlock } from '../src/contracts/characters.ts';
import { defineComponent, type Field, f64, i32 } from '../src/ecs/component.ts';

const stat = i32({ public: true });

/** Derived from the tables, the level and equipment. */
export const Stats = defineComponent({
  level: i32({ saved: 'level', public: true }),
  str: stat,
  dex: stat,
  con: stat,
  wis: stat,
  int: stat,
  maxHp: stat,
  maxMp: stat,
  maxSp: stat,
  defence: stat,
  attackRating: stat,
  dodgeRating: stat,
  blockRate: stat,
  minDamage: f64({ public: true }),
  maxDamage: f64({ public: true }),
  attackSpeed: stat,
  range: stat,
  hitRange: stat,
  walkSpeed: stat,
  runSpeed: stat,
} satisfies Record<keyof StatBlock, Field>);
