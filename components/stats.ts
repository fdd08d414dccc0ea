import type { StatBlock } from '../src/messages/characters.ts';

/** A creature is alive while `hp` is above 0. */
export interface Vitals {
  readonly hp: Int32Array;
  readonly mp: Int32Array;
  readonly sp: Int32Array;
}

export function createVitals(capacity: number): Vitals {
  return {
    hp: new Int32Array(capacity),
    mp: new Int32Array(capacity),
    sp: new Int32Array(capacity),
  };
}

/** Derived from the tables, level and equipment. Never saved. */
export type Stats = { readonly [Name in keyof StatBlock]: Name extends `${string}Damage` ? Float64Array : Int32Array };

export function createStats(capacity: number): Stats {
  return {
    level: new Int32Array(capacity),
    str: new Int32Array(capacity),
    dex: new Int32Array(capacity),
    con: new Int32Array(capacity),
    wis: new Int32Array(capacity),
    int: new Int32Array(capacity),
    maxHp: new Int32Array(capacity),
    maxMp: new Int32Array(capacity),
    maxSp: new Int32Array(capacity),
    defence: new Int32Array(capacity),
    attackRating: new Int32Array(capacity),
    dodgeRating: new Int32Array(capacity),
    blockRate: new Int32Array(capacity),
    minDamage: new Float64Array(capacity),
    maxDamage: new Float64Array(capacity),
    attackSpeed: new Int32Array(capacity),
    range: new Int32Array(capacity),
    hitRange: new Int32Array(capacity),
    walkSpeed: new Int32Array(capacity),
    runSpeed: new Int32Array(capacity),
  };
}
