// Turns a skill's columns into hits, healing and effects.

import { type Effect, LAST_TABLE_STATE, type Stat, type StatAmounts, State } from './effects.ts';
import type { Dispel, HitPart, Skill, SkillLevel, SkillShape } from './skill.ts';
import { CLASS_COLUMNS, DAMAGE_SUFFIXES, PERCENT_COLUMNS, POINT_COLUMNS } from './skill-columns.ts';

/** One row's numbers, without its zeros. */
export interface Values {
  readonly numbers: Readonly<Record<string, number | undefined>>;
  /** It fills a column that no rule reads. */
  readonly hasUnread: boolean;
}
type Numbers = Values['numbers'];

const HUNDRED = 100;
const MAX_TARGETS = 12;
const DEFAULT_PERIOD_MS = 1_000;

const SHAPES: Readonly<Record<number, SkillShape | undefined>> = {
  1: 'caster',
  2: 'target',
  201: 'target',
  202: 'target',
  1202: 'target',
  302: 'aroundCaster',
  304: 'aroundCaster',
  1302: 'aroundTarget',
  1304: 'aroundTarget',
  404: 'box',
  1404: 'box',
  303: 'party',
};
const DISPELS: Readonly<Record<number, Dispel | undefined>> = {
  2: 'hostile',
  12: 'stunsAndSlows',
  16: 'all',
  64: 'states',
};

/** Values of `melee_attack`. */
const HITS = [101, 109, 111];
const CRITICALS = [106, 109];
/** The value of `reflect_melee_attack`. */
const BLOCK = 2;
/** The values of `special_status` that R-STATUS-5 gives a meaning. The others are only shown. */
const ACTING_STATES = [1, 2, 3, 4, 5, 8, 9, 10, 12, 13, 14, 15, 16, 17, 20, 22, 23];

const isAmong = (list: readonly number[], value = 0): boolean => list.includes(value);
const stateOf = ({ special_status: number = 0 }: Numbers): number =>
  number > 0 && number <= LAST_TABLE_STATE ? 1 << number : 0;

/** `spec` is the skill's row of `skillspec`, and `rows` its levels. */
export function buildSkill(
  tid: number,
  name: string,
  spec: Values,
  rows: readonly Values[],
  hasUnread: boolean,
): Skill {
  const {
    attribute = 0,
    target,
    range: shapeCode = 0,
    melee_attack: attack,
    dispel_magic: dispelCode = 0,
  } = spec.numbers;
  const isEmpty = Object.keys(spec.numbers).length === 0 && !spec.hasUnread;
  const kind = isEmpty ? 'onHit' : attribute % 10 === 9 ? 'passive' : 'active';
  const dispel = DISPELS[dispelCode];
  const isCure = dispel === 'hostile' || dispel === 'stunsAndSlows';
  const isHostile = isEmpty || (kind === 'active' && (isAmong(HITS, attack) || (isAmong([1, 101], target) && !isCure)));
  const shape = shapeOf(shapeCode, isHostile);

  const first = rows[0]?.numbers ?? {};
  const identity = { tid, name, kind, isHostile, shape } as const;
  const levels = (rows.length > 0 ? rows : [{ numbers: {} }]).map(({ numbers }, index) =>
    buildLevel(identity, spec.numbers, numbers, index + 1),
  );
  const isOnlyShown = !isAmong([0, ...ACTING_STATES], spec.numbers.special_status);
  const acts =
    dispel !== undefined ||
    levels.some(
      ({ hit, healing, effect }) =>
        hit.length > 0 || healing || (isOnlyShown ? (effect?.points ?? effect?.percent ?? effect?.damage) : effect),
    );
  const lacksShape = kind === 'active' && shape !== SHAPES[shapeCode] && shapeCode !== 1 && shapeCode !== 201;
  const lacksSome =
    hasUnread ||
    lacksShape ||
    [spec, ...rows].some((row) => row.hasUnread) ||
    rows.some(({ numbers }, index) => hasIdleColumns(numbers, levels[index])) ||
    isOnlyShown ||
    !isAmong([0, ...HITS, ...CRITICALS], attack) ||
    !isAmong([0, BLOCK], spec.numbers.reflect_melee_attack) ||
    (dispelCode !== 0 && !dispel);
  const isUpgradable = isAmong([1, 3], spec.numbers.upgradable);
  return {
    ...identity,
    requirement: spec.numbers.requirement ?? 0,
    dispel,
    classes: first.skill_cost ? CLASS_COLUMNS.filter(({ column }) => first[column]).map(({ learner }) => learner) : [],
    isHeroic: first.require_heroic_point !== undefined,
    maxLevel: isUpgradable ? Math.min(levels.length, spec.numbers.limited_max_level ?? levels.length) : 1,
    levels,
    works: acts ? (lacksSome ? 'partly' : 'wholly') : 'notAtAll',
  };
}

/** Whether the row has numbers that are read and come to nothing, such as damage in a skill that has no hit. */
function hasIdleColumns(row: Numbers, { hit, healing, effect }: SkillLevel): boolean {
  return Object.keys(row).some((column) => {
    if (column.startsWith('damage_')) return hit.length === 0;
    if (/^[+%][hm]p$/.test(column)) return !healing;
    if (column.startsWith('dot_dmg_')) return !effect?.damage;
    if (column === 'stun_time') return effect?.states !== State.stunned;
    if (column === 'critical') return !effect?.points?.criticalDamage;
    return /^[+%]/.test(column) && !effect;
  });
}

/** R-SKILL-6. A shape that the rules lack, or that does not suit the skill, has one target. */
function shapeOf(code: number, isHostile: boolean): SkillShape {
  const shape = SHAPES[code];
  if (isHostile) return shape === undefined || shape === 'caster' || shape === 'party' ? 'target' : shape;
  return shape === 'party' ? shape : code === 2 || code === 202 ? 'target' : 'caster';
}

type Identity = Pick<Skill, 'tid' | 'name' | 'kind' | 'isHostile' | 'shape'>;

function buildLevel(skill: Identity, spec: Numbers, row: Numbers, level: number): SkillLevel {
  const { '+hp': hp = 0, '+mp': mp = 0, '%hp': hpPercent = 0, '%mp': mpPercent = 0, duration = 0 } = row;
  const states = skill.kind === 'onHit' && row.stun_time ? State.stunned : stateOf(spec);
  const stateMs = states === 0 ? 0 : (states === State.stunned && row.stun_time) || duration;
  const effect = buildEffect(skill, spec, row, level, states);
  const heals = skill.kind === 'active' && !skill.isHostile && Math.max(hp, mp, hpPercent, mpPercent) > 0;
  return {
    level,
    requiredLevel: row.require_level ?? 0,
    points: row.require_point ?? 0,
    price: (level === 1 ? row.skill_cost : row.skill_upgrade_cost) ?? 0,
    mp: row.cost_mp ?? 0,
    castMs: row.cast_time ?? 0,
    cooldownMs: row.recast_time ?? 0,
    range: HUNDRED * (row.range ?? 0),
    radius: HUNDRED * ((skill.shape === 'box' ? row.area_f1 : row.area_r) ?? 0),
    width: HUNDRED * (row.area_f2 ?? 0),
    maxTargets: row.max_target_num ?? MAX_TARGETS,
    isBlockable: row.skill_type2 === 1,
    hit: skill.kind === 'active' && isAmong(HITS, spec.melee_attack) ? hitOf(row) : [],
    healing: heals ? { hp, mp, hpPercent, mpPercent } : undefined,
    effect: skill.kind === 'passive' || duration + stateMs > 0 ? effect : undefined,
    durationMs: duration,
    stateMs,
    chance: skill.isHostile ? (row.skill_rate ?? HUNDRED) : HUNDRED,
  };
}

/** The physical part is left out of a hit that has only elemental columns. */
function hitOf(row: Numbers): HitPart[] {
  const parts = DAMAGE_SUFFIXES.map((suffix, type) => ({
    type,
    points: row[`damage_${suffix}`] ?? 0,
    percent: row[`damage_${suffix}_PERCENT`] ?? 0,
  }));
  const given = parts.filter(({ points, percent }) => points + percent > 0);
  return given.length > 0 ? given : [parts[0]];
}

function buildEffect(skill: Identity, spec: Numbers, row: Numbers, level: number, states: number): Effect | undefined {
  const isCritical = isAmong(CRITICALS, spec.melee_attack);
  const resistsStuns = (states & (State.stunProof | State.unstoppable)) !== 0;
  const points = withoutGaps({
    ...amountsOf(row, '+', POINT_COLUMNS),
    ...(isCritical && { criticalDamage: row.critical, criticalRate: row.skill_rate }),
    ...(resistsStuns && { stunResistance: row.skill_rate }),
    ...(spec.reflect_melee_attack === BLOCK && { blockRate: (row['+physical_block'] ?? 0) + (row.skill_rate ?? 0) }),
  });
  const percent = withoutGaps(amountsOf(row, '%', PERCENT_COLUMNS));
  const damage = DAMAGE_SUFFIXES.map((suffix) => row[`dot_dmg_${suffix}`] ?? 0);
  const isPeriodic = skill.kind !== 'passive' && damage.some((part) => part > 0);
  if (!points && !percent && !isPeriodic && states === 0) return undefined;
  return {
    key: `skill ${skill.tid}`,
    name: skill.name,
    skillTid: skill.tid,
    level,
    family: row.skill_classify_id,
    rank: row.skill_classify_level,
    isHostile: skill.isHostile,
    isDispellable: true,
    points,
    percent,
    states,
    periodMs: isPeriodic ? (row.dot_damage_time ?? DEFAULT_PERIOD_MS) : undefined,
    damage: isPeriodic ? damage : undefined,
  };
}

function amountsOf(row: Numbers, mark: string, statByColumn: Readonly<Record<string, Stat>>): StatAmounts {
  const amounts: Partial<Record<Stat, number>> = {};
  for (const column in row) {
    const stat = column[0] === mark && statByColumn[column.slice(1)];
    if (stat) amounts[stat] = row[column];
  }
  return amounts;
}

function withoutGaps(amounts: StatAmounts): StatAmounts | undefined {
  const given = Object.entries(amounts).filter(([, amount]) => amount);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}
