// The columns of the skill tables. `+x` is `x` after FACTOR_POINT, and `%x` after FACTOR_PERCENT (T-SKILL-2).

import { ELEMENTS, type Stat } from './effects.ts';
import { foldName } from './formats/row.ts';
import { AMOUNT, CODE, LEVEL, NATURAL, type Range, STAT } from './limits.ts';

/** In the order of `DamageParts`. */
export const DAMAGE_SUFFIXES = ['a', ...ELEMENTS];

/** T-SKILL-4: the race and the class of each `require_class_…` column. */
export const CLASS_COLUMNS = Object.entries({
  knight: [1, 1],
  archer: [1, 2],
  wizard: [1, 4],
  berserker: [2, 1],
  hunter: [2, 2],
  sorcerer: [2, 4],
  swashbuckler: [3, 1],
  ranger: [3, 2],
  elementaler: [3, 4],
  slayer: [4, 1],
  obiter: [4, 2],
  scion: [4, 3],
  summoner: [4, 4],
}).map(([name, [race, kind]]) => ({ column: `require_class_${name}`, learner: { race, class: kind } }));

/** The columns that may be given in points or in percent. */
const SCALABLE: Readonly<Record<string, Stat>> = {
  max_hp: 'maxHp',
  max_mp: 'maxMp',
  dmg_min_physical: 'minDamage',
  dmg_max_physical: 'maxDamage',
  def_point_physical: 'defence',
};

export const POINT_COLUMNS: Readonly<Record<string, Stat>> = {
  ...SCALABLE,
  con: 'con',
  str: 'str',
  int: 'int',
  dex: 'dex',
  wis: 'wis',
  skill_cast: 'castSpeed',
  skill_delay: 'cooldownSpeed',
  hit_rate: 'hitRate',
  evade_rate: 'evadeRate',
  dodge_rate: 'dodgeRate',
  physical_resistance: 'toughness',
  physical_block: 'blockRate',
  skill_block: 'skillBlock',
  ...Object.fromEntries(
    ELEMENTS.flatMap((name) => [
      [`def_point_${name}`, `${name}Resistance` as const],
      [`dmg_min_${name}`, `${name}MinDamage` as const],
      [`dmg_max_${name}`, `${name}MaxDamage` as const],
    ]),
  ),
};

export const PERCENT_COLUMNS: Readonly<Record<string, Stat>> = {
  ...SCALABLE,
  movement: 'speed',
  atk_speed: 'attackSpeed',
};

const SIGNED: Range = { min: -STAT.max, max: STAT.max };
/** What a packet holds. */
const MILLISECONDS: Range = { min: 0, max: 2 ** 32 - 1 };
const HUNDREDS: Range = { min: 0, max: 1_000, fractions: true };

const each = (range: Range, columns: readonly string[]): [string, Range][] => columns.map((name) => [name, range]);
const marked = (mark: string, columns: readonly string[]): string[] => columns.map((name) => mark + name);

/** What is read of `skillconst`. */
export const LEVEL_RANGES = new Map([
  ...each(CODE, ['skill_type2', 'require_point', 'require_heroic_point', 'max_target_num']),
  ...each(
    CODE,
    CLASS_COLUMNS.map(({ column }) => column),
  ),
  ...each(LEVEL, ['require_level']),
  ...each(AMOUNT, ['skill_cost', 'skill_upgrade_cost', 'cost_mp']),
  ...each(NATURAL, ['skill_classify_id', 'skill_classify_level']),
  ...each(MILLISECONDS, ['cast_time', 'recast_time', 'duration', 'stun_time', 'dot_damage_time']),
  ...each(HUNDREDS, ['range', 'area_r', 'area_f1', 'area_f2']),
  ...each(
    STAT,
    DAMAGE_SUFFIXES.flatMap((type) => [`damage_${type}`, `damage_${type}_PERCENT`, `dot_dmg_${type}`]),
  ),
  ...each(SIGNED, ['skill_rate', 'critical', '+hp', '+mp', '%hp', '%mp']),
  ...each(SIGNED, [...marked('+', Object.keys(POINT_COLUMNS)), ...marked('%', Object.keys(PERCENT_COLUMNS))]),
]);

/** What is read of `skillspec`. */
export const SPEC_RANGES = new Map([
  ...each(NATURAL, ['attribute', 'target', 'range']),
  ...each(CODE, ['upgradable', 'requirement', 'melee_attack', 'special_status', 'reflect_melee_attack']),
  ...each(CODE, ['dispel_magic', 'limited_max_level']),
]);

/**
 * Columns that are for the client, repeat another, or whose meaning nobody knows. Any other column that is filled and not
 * read is an effect that the rules lack.
 */
export const IGNORED_COLUMNS: ReadonlySet<string> = new Set(
  `name check_range condition arg1 arg2 arg3 arg4 update_factor dot add_spellcount skill_factor_adjust twice_packet
  duration_type visible_effect_type force target_restriction disturb downtime_id downtime_duration applied_cooldown_cap cash
  item_use_type skill_level skill_type buff_type require_charisma_point cost_arrow semi_recast_time show_damage
  special_status_rate velocity interval name2 skill_level2`
    .split(/\s+/)
    .flatMap((name) => [name, foldName(name)]),
);

const MARKS: Readonly<Record<string, string>> = { factorpoint: '+', factorpercent: '%', factormagnify: '*' };

const isMarked = (column: string): boolean => '+%'.includes(column[0]);
/** Columns that occur once, and so may stand anywhere. */
const UNMARKED = new Set([...LEVEL_RANGES.keys(), ...IGNORED_COLUMNS].filter((name) => !isMarked(name)).map(foldName));

/** Columns that mean nothing without a `FACTOR_…` column before them, by their folded names. */
export const NEED_A_MARK: ReadonlySet<string> = new Set(
  [...LEVEL_RANGES.keys()].filter(isMarked).map((name) => foldName(name.slice(1))),
);

/** Tells apart the headers that repeat, by the `FACTOR_…` column before them. */
export function markFactors(header: readonly string[]): string[] {
  let mark = '';
  return header.map((name) => {
    const next = MARKS[foldName(name).replace(/2$/, '')];
    mark = next ?? mark;
    return next || name.trim() === '' || UNMARKED.has(foldName(name)) ? name : mark + name;
  });
}
