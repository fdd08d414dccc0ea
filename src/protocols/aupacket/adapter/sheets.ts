// Turns a character sheet into packet fields.

import type { CharacterSheet } from '../../../contracts/characters.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { Point } from '../../../tables/content.ts';
import type { ElementalRange, SecondaryStats } from '../../../tables/effects.ts';
import { ActionStatus, CharacterOp, LoginStatus } from '../codec/layouts/character.ts';
import { type FactorSet, withEveryFactor } from '../codec/layouts/factors.ts';
import type { FieldsOf } from '../codec/packets.ts';

type Character = FieldsOf<'character'>;

/** The client reads the effective values from `result`, and the base values from beside it. */
function sentTwice(set: FactorSet, settings: Settings): Character['factors'] {
  const sent = settings['aupacket.full_factors'] ? withEveryFactor(set) : set;
  return { result: sent, ...sent };
}

export function monsterFactors(sheet: CharacterSheet, settings: Settings): Character['factors'] {
  return sentTwice(creatureFactors(sheet), settings);
}

function creatureFactors({ stats, race, gender, class: characterClass, hp, mp, sp }: CharacterSheet): FactorSet {
  return {
    status: { level: stats.level, walkSpeed: stats.walkSpeed, runSpeed: stats.runSpeed },
    type: { race, gender, class: characterClass },
    points: { hp, mp, sp },
    maxPoints: { hp: stats.maxHp, mp: stats.maxMp, sp: stats.maxSp },
    attack: { range: stats.range, hitRange: stats.hitRange, speed: stats.attackSpeed },
  };
}

/** What only a world knows of a player. */
export interface LiveStats {
  readonly skillPoints: number;
  readonly secondary?: SecondaryStats;
}

/** In the order of `ELEMENTS`. */
const ELEMENT_FIELDS = ['magic', 'water', 'fire', 'earth', 'air', 'poison', 'lightning', 'ice'] as const;

function addSecondary(set: FactorSet, stats: SecondaryStats): void {
  const byElement = (valueOf: (element: number) => number): object =>
    Object.fromEntries(ELEMENT_FIELDS.map((name, element) => [name, valueOf(element)]));
  const rangeOf = (wanted: number): ElementalRange | undefined =>
    stats.elementalDamage.find(({ element }) => element === wanted);
  const { castSpeed: skillCast, cooldownSpeed: skillDelay, hitRate, evadeRate, dodgeRate } = stats;
  Object.assign(set.attack ?? {}, { skillCast, skillDelay, hitRate, evadeRate, dodgeRate });
  Object.assign(
    set.damage?.min ?? {},
    byElement((element) => rangeOf(element)?.min ?? 0),
  );
  Object.assign(
    set.damage?.max ?? {},
    byElement((element) => rangeOf(element)?.max ?? 0),
  );
  Object.assign(
    set.defense?.points ?? {},
    byElement((element) => stats.resistances[element]),
  );
  Object.assign(set.defense?.rate ?? {}, { physical: stats.toughness, skillBlock: stats.skillBlock });
}

export function playerFactors(sheet: CharacterSheet, settings: Settings, live?: LiveStats): Character['factors'] {
  const { stats, exp } = sheet;
  const set = creatureFactors(sheet);
  // In hundredths.
  const attributes = {
    con: 100 * stats.con,
    str: 100 * stats.str,
    int: 100 * stats.int,
    dex: 100 * stats.dex,
    wis: 100 * stats.wis,
  };
  set.status = Object.assign(attributes, set.status);
  set.points = { expLow: exp | 0, expHigh: Math.floor(exp / 2 ** 32), ...set.points };
  set.maxPoints = { attackRating: stats.attackRating, defenseRating: stats.dodgeRating, ...set.maxPoints };
  set.damage = { min: { physical: Math.round(stats.minDamage) }, max: { physical: Math.round(stats.maxDamage) } };
  set.defense = { points: { physical: stats.defence }, rate: { physicalBlock: stats.blockRate } };
  if (live) set.dirt = { skillPoints: live.skillPoints };
  if (live?.secondary) addSecondary(set, live.secondary);
  return sentTwice(set, settings);
}

export function actionStatusOf(hp: number, isTrading = false): number {
  if (hp <= 0) return ActionStatus.dead;
  return isTrading ? ActionStatus.trading : ActionStatus.normal;
}

export function standingAt(position: Point, moveFlags: number): Character['move'] {
  return {
    position,
    destination: position,
    followCid: 0,
    followDistance: 0,
    turnX: 0,
    turnY: 0,
    moveFlags,
    direction: 0,
  };
}

/** The packet that adds a player. The client wants every field, used or not. */
export function wholeCharacter(sheet: CharacterSheet, settings: Settings): Character {
  return {
    op: CharacterOp.add,
    cid: sheet.id,
    tid: sheet.tid,
    name: sheet.name,
    loginStatus: LoginStatus.inWorld,
    move: standingAt(sheet.position, 0),
    factors: playerFactors(sheet, settings),
    money: BigInt(sheet.gold),
    bankMoney: 0n,
    cash: 0n,
    actionStatus: actionStatusOf(sheet.hp),
    criminalStatus: 0,
    attackerCid: 0,
    isNew: 0,
    regionIndex: 0,
    emote: 0,
    specialStatus: 0n,
    transformed: 0,
    skillResetText: '',
    face: sheet.face,
    hair: sheet.hair,
    optionFlags: 0,
    bankSize: 0,
    eventFlags: 0,
    criminalTimeLeft: 0n,
    murdererTimeLeft: 0n,
    nickname: '',
    lastArenaDeath: 0n,
  };
}
