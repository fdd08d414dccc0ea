// What a skill does, in words. The tables have no descriptions.
import { type Effect, ELEMENTS, type Stat, type StatAmounts, State } from '../tables/effects.ts';
import type { Dispel, HitPart, Skill, SkillLevel } from '../tables/skill.ts';

const LIST = new Intl.ListFormat('en-GB');
const ELEMENT = new RegExp(`^(${ELEMENTS.join('|')})`);

/** Any other stat is named by the words in its key. */
const STAT_NAMES: Partial<Record<Stat, string>> = {
  str: 'STR',
  dex: 'DEX',
  con: 'CON',
  wis: 'WIS',
  int: 'INT',
  maxHp: 'max health',
  maxMp: 'max mana',
  speed: 'run speed',
};
/** The stats whose points are percentages. */
const IS_RATE = /Rate$|Resistance$|^castSpeed|^cooldownSpeed|^skillBlock|^toughness|^criticalDamage/;

const STATE_WORDS: readonly (readonly [number, string])[] = [
  [State.stunned, 'Stuns'],
  [State.frozen, 'Freezes'],
  [State.asleep, 'Puts to sleep'],
  [State.rooted, 'Roots'],
  [State.silenced | State.halted, 'Silences'],
  [State.disarmed | State.afraid | State.halted, 'Disarms'],
  [State.diseased, 'Stops regeneration'],
  [State.invincible, 'Makes invincible'],
  [State.invisible, 'Makes invisible'],
  [State.elementProof, 'Wards off elemental damage'],
  [State.attackProof, 'Wards off attacks'],
  [State.skillProof, 'Wards off skills'],
  [State.unstoppable, 'Wards off slows'],
];

const DISPELS: Record<Dispel, string> = {
  hostile: 'Ends hostile statuses',
  all: 'Ends all statuses',
  stunsAndSlows: 'Ends stuns and slows',
  states: 'Ends stuns, slows and other states',
};

const seconds = (ms: number): string => `${ms / 1_000} s`;
const signed = (amount: number): string => `${amount < 0 ? '−' : '+'}${Math.abs(amount)}`;
const nameOf = (stat: string): string => STAT_NAMES[stat as Stat] ?? stat.replace(/[A-Z]/g, ' $&').toLowerCase();
const given = (parts: readonly (string | number | false | undefined)[]): string[] =>
  parts.filter((part): part is string => typeof part === 'string' && part !== '');

/** An amount of something, such as `+5%` of `fire resistance`. */
type Term = readonly [amount: string, what: string];

/** Many skills do the same for five or eight elements, which is said once. */
function listOf(terms: readonly Term[]): string[] {
  const groups = new Map<string, string[]>();
  for (const [amount, what] of terms) {
    const general = `${amount} ${what.replace(ELEMENT, 'elemental')}`;
    groups.set(general, [...(groups.get(general) ?? []), `${amount} ${what}`]);
  }
  return [...groups].flatMap(([general, each]) => (each.length > 2 ? `${general} (${each.length} elements)` : each));
}

function hitTerm({ type, points, percent }: HitPart): Term {
  if (type === 0) return [`${100 + percent}%`, `weapon damage${points ? ` + ${points}` : ''}`];
  return [given([points && `${points}`, percent && `+${percent}%`]).join(' '), `${ELEMENTS[type - 1]} damage`];
}

/** A minimum and a maximum damage are one term. */
function statTerms(amounts: StatAmounts, unitOf: (stat: string) => string): Term[] {
  const byName = new Map(Object.entries(amounts).map(([stat, by]) => [nameOf(stat), signed(by) + unitOf(stat)]));
  return [...byName].flatMap(([name, amount]): Term[] => {
    if (name.endsWith('max damage') && byName.has(name.replace('max', 'min'))) return [];
    const max = name.endsWith('min damage') && byName.get(name.replace('min', 'max'));
    if (!max) return [[amount, name]];
    return [[max === amount ? amount : `${amount} to ${max}`, name.replace('min ', '')]];
  });
}

function healingText({ healing }: SkillLevel): string | undefined {
  if (!healing) return undefined;
  const { hp, mp, hpPercent, mpPercent } = healing;
  const amounts = [
    hp > 0 && `${hp} health`,
    hpPercent > 0 && `${hpPercent}% health`,
    mp > 0 && `${mp} mana`,
    mpPercent > 0 && `${mpPercent}% mana`,
  ];
  return `Restores ${LIST.format(given(amounts))}`;
}

function lastingText({ points = {}, percent = {}, damage, periodMs = 0 }: Effect, durationMs: number): string {
  const changes = given([
    damage && `${damage.reduce((sum, part) => sum + part)} damage every ${seconds(periodMs)}`,
    ...listOf([...statTerms(points, (stat) => (IS_RATE.test(stat) ? '%' : '')), ...statTerms(percent, () => '%')]),
  ]);
  return changes.length > 0 ? LIST.format(changes) + (durationMs ? ` for ${seconds(durationMs)}` : '') : '';
}

function stateTexts({ effect, stateMs, chance }: SkillLevel): string[] {
  const terms = (stateMs ? ` for ${seconds(stateMs)}` : '') + (chance < 100 ? ` (${chance}% chance)` : '');
  return STATE_WORDS.filter(([bits]) => bits & (effect?.states ?? 0)).map(([, words]) => words + terms);
}

function reachText({ kind, shape, isHostile }: Skill, { radius }: SkillLevel): string | undefined {
  if (kind === 'passive') return undefined;
  if (shape === 'target') return isHostile ? undefined : 'On you or a selected player';
  const areas = {
    caster: undefined,
    aroundCaster: 'Hits all around you',
    aroundTarget: 'Hits all near the target',
    box: 'Hits all in a line',
    party: 'On your party nearby',
  };
  return radius > 0 ? areas[shape] : undefined;
}

export function describeSkill(skill: Skill, level: SkillLevel): string {
  const sentences = given([
    level.hit.length > 0 && `Deals ${LIST.format(listOf(level.hit.map(hitTerm)))}`,
    healingText(level),
    skill.dispel && DISPELS[skill.dispel],
    ...stateTexts(level),
    level.effect && lastingText(level.effect, skill.kind === 'passive' ? 0 : level.durationMs),
    reachText(skill, level),
  ]);
  return sentences.length > 0 ? `${sentences.join('. ')}.` : 'Has only a visual effect.';
}
