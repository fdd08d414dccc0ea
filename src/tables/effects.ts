// What a status does to its bearer. Skills' tables, scripts and the engine all describe it in these terms.

/** In the order of AuPacket's damage fields. */
export const ELEMENTS = ['magic', 'water', 'fire', 'earth', 'air', 'poison', 'thunder', 'ice'] as const;
export type Element = (typeof ELEMENTS)[number];

/** Damage by type: physical, and then each of `ELEMENTS`. */
export type DamageParts = readonly number[];
export const noDamage = (): number[] => [0, 0, 0, 0, 0, 0, 0, 0, 0];

/** In percent, and 0 without a status. */
export const RATES = [
  'hitRate',
  'evadeRate',
  'dodgeRate',
  'castSpeed',
  'cooldownSpeed',
  'skillBlock',
  'toughness',
  'criticalDamage',
  'criticalRate',
  'stunResistance',
] as const;

/** What a status can change. */
export const STATS = [
  ...(['str', 'dex', 'con', 'wis', 'int', 'maxHp', 'maxMp', 'defence', 'blockRate'] as const),
  ...(['minDamage', 'maxDamage', 'attackSpeed', 'speed'] as const),
  ...RATES,
  ...ELEMENTS.flatMap((name) => [`${name}Resistance`, `${name}MinDamage`, `${name}MaxDamage`] as const),
];
export type Stat = (typeof STATS)[number];
export type StatAmounts = Readonly<Partial<Record<Stat, number>>>;

export interface ElementalRange {
  /** An index into `ELEMENTS`. */
  readonly element: number;
  readonly min: number;
  readonly max: number;
}

/** The stats that few creatures have, so that the rest can share one object. */
export interface SecondaryStats extends Readonly<Record<(typeof RATES)[number], number>> {
  /** In percent, by element. */
  readonly resistances: readonly number[];
  readonly elementalDamage: readonly ElementalRange[];
}

export const NO_SECONDARY_STATS: SecondaryStats = {
  hitRate: 0,
  evadeRate: 0,
  dodgeRate: 0,
  castSpeed: 0,
  cooldownSpeed: 0,
  skillBlock: 0,
  toughness: 0,
  criticalDamage: 0,
  criticalRate: 0,
  stunResistance: 0,
  resistances: ELEMENTS.map(() => 0),
  elementalDamage: [],
};

export const LAST_TABLE_STATE = 25;

/** R-STATUS-5. Each bit is numbered as `special_status` is. Those that are only shown have no name. */
export const State = {
  stunned: 1 << 1,
  frozen: 1 << 2,
  slowed: 1 << 3,
  invincible: 1 << 4,
  elementProof: 1 << 5,
  stunProof: 1 << 8,
  halted: 1 << 9,
  invisible: 1 << 10,
  attackProof: 1 << 12,
  skillProof: 1 << 13,
  silenced: 1 << 14,
  disarmed: 1 << 15,
  asleep: 1 << 16,
  unstoppable: 1 << 17,
  rooted: 1 << 20,
  afraid: 1 << 22,
  diseased: 1 << 23,
  /** R-DEATH-5 and `/invincible`. Clients are not told, and attacking does not end it. */
  protected: 1 << 26,
  /** A script's. Attacking does not end it. */
  untargetable: 1 << 27,
  /** A script's fear: the server runs the bearer away. */
  fleeing: 1 << 28,
} as const;

const HELPLESS = State.stunned | State.frozen | State.asleep | State.fleeing;
export const STOPS_MOVES = HELPLESS | State.rooted;
export const STOPS_ATTACKS = HELPLESS | State.halted | State.disarmed | State.afraid;
export const STOPS_CASTS = HELPLESS | State.halted | State.silenced;
export const ENDS_ON_ATTACKING = State.invincible | State.invisible;
export const NO_TARGET = ENDS_ON_ATTACKING | State.protected | State.untargetable;

/** Multipliers, which apply after `points` and `percent`. */
export interface Factors {
  readonly speed?: number;
  readonly damage?: number;
  readonly damageTaken?: number;
  readonly attackSpeed?: number;
}

/** Plain data, because a hostile one is saved with its bearer. */
export interface Effect {
  /** A status replaces the one with the same key. */
  readonly key: string;
  /** What players see. Clients are not told of an effect without one. */
  readonly name?: string;
  /** The skill that clients draw it as. */
  readonly skillTid?: number;
  /** R-STATUS-2. `family` is `skill_classify_id`, and `rank` its level. */
  readonly level?: number;
  readonly family?: number;
  readonly rank?: number;

  readonly isHostile?: boolean;
  readonly isDispellable?: boolean;
  readonly outlastsDeath?: boolean;
  /** The default is 1. Every number below counts once for each stack. */
  readonly maxStacks?: number;

  /** Values in place of the bearer's own, before all else. */
  readonly fixed?: Readonly<Partial<Record<'maxHp' | 'minDamage' | 'maxDamage', number>>>;
  readonly points?: StatAmounts;
  readonly percent?: StatAmounts;
  readonly factors?: Factors;
  /** Bits of `State`. */
  readonly states?: number;
  /** The share of maximum HP that damage cannot take the bearer below. */
  readonly healthFloor?: number;

  /** What happens once in each `periodMs`. */
  readonly periodMs?: number;
  readonly damage?: DamageParts;
  readonly healing?: number;
}
