import type { StatBlock } from '../src/contracts/characters.ts';
import { defineComponent, type Field, f64, i32, object } from '../src/ecs/component.ts';
import type { SecondaryStats } from '../src/tables/effects.ts';
import { NO_SECONDARY_STATS } from '../src/tables/effects.ts';

const stat = i32({ public: true });

/** Derived from the tables, the level, equipment, passives and statuses. */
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
  secondary: object<SecondaryStats>({ initial: () => NO_SECONDARY_STATS, hidden: true }),
} satisfies Record<keyof StatBlock | 'secondary', Field>);
