import type { StatBlock } from '../src/contracts/characters.ts';
import { defineComponent, type Field, f64, i32 } from '../src/ecs/component.ts';

/** Derived from the tables, the level and equipment. */
export const Stats = defineComponent({
  level: i32({ saved: 'level' }),
  str: i32(),
  dex: i32(),
  con: i32(),
  wis: i32(),
  int: i32(),
  maxHp: i32(),
  maxMp: i32(),
  maxSp: i32(),
  defence: i32(),
  attackRating: i32(),
  dodgeRating: i32(),
  blockRate: i32(),
  minDamage: f64(),
  maxDamage: f64(),
  attackSpeed: i32(),
  range: i32(),
  hitRange: i32(),
  walkSpeed: i32(),
  runSpeed: i32(),
} satisfies Record<keyof StatBlock, Field>);
