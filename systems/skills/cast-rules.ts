// Whether a skill can be cast, on whom, and from how far (R-SKILL-5 and R-SKILL-6).

import {
  areEnemies,
  distanceBetween,
  hasState,
  isAlive,
  isCasting,
  isMonster,
  NOBODY,
  resolve,
  sees,
} from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { STOPS_CASTS } from '../../src/tables/effects.ts';
import type { Skill, SkillLevel } from '../../src/tables/skill.ts';
import { isPresent, isPrey, isStrikable } from '../combat/targets.ts';
import { statusesOf } from '../stats/stats.ts';
import { isEndedBy } from '../statuses/dispel.ts';
import { meetsRequirement } from './known.ts';
import type { CastRefusal } from './messages.ts';

const BOX_REACH = 0.8;

export function isReady(world: World, caster: number, tid: number): boolean {
  return world.now >= (world.components.Casting.readyAt[caster]?.get(tid) ?? 0);
}

export function isFreeToCast(world: World, caster: number): boolean {
  return !isCasting(world, caster) && !hasState(world, caster, STOPS_CASTS);
}

/** For a player. Monsters pay no MP and need no weapon. */
export function findRefusal(world: World, player: number, skill: Skill, { mp }: SkillLevel): CastRefusal | undefined {
  const { Inventory, Vitals } = world.components;
  if (!isAlive(world, player) || skill.kind !== 'active') return 'failed';
  if (!isReady(world, player, skill.tid)) return 'notReady';
  if (Vitals.mp[player] < mp) return 'noMp';
  if (!meetsRequirement(world.content, skill, Inventory.items[player])) return 'wrongWeapon';
  return isFreeToCast(world, player) ? undefined : 'failed';
}

export function isFairTarget(world: World, caster: number, target: number): boolean {
  return isPrey(world, caster, target) && isStrikable(world, target);
}

/** The one that it is attacking, or `NOBODY`. */
export function defaultTarget(world: World, caster: number): number {
  const { followsAt, target } = world.components.Attack;
  return followsAt[caster] === 0 ? resolve(world, target[caster]) : NOBODY;
}

/** R-SIGHT-1 */
export function isInReach(world: World, caster: number, target: number, reach: number): boolean {
  return distanceBetween(world, caster, target) <= reach && sees(world, caster, target);
}

export function skillReach(
  world: World,
  caster: number,
  target: number,
  { shape }: Skill,
  { range, radius }: SkillLevel,
): number {
  const { Stats } = world.components;
  if (shape === 'box' && radius > 0) return BOX_REACH * radius;
  // R-MAI-4
  if (shape === 'aroundCaster' && radius > 0 && isMonster(world, caster)) return radius;
  return (range || Stats.range[caster]) + Stats.hitRange[target];
}

/** Whom a friendly skill acts on: the ally that is named, if the skill can name one and it is in reach, or else the caster. */
export function friendlyTarget(world: World, caster: number, named: number, skill: Skill, level: SkillLevel): number {
  const isAlly = skill.shape === 'target' && isPresent(world, named) && !areEnemies(world, caster, named);
  return isAlly && isInReach(world, caster, named, skillReach(world, caster, named, skill, level)) ? named : caster;
}

/** R-MAI-4: whether the monster could begin the cast now, and it would do something. */
export function isWorthCasting(world: World, monster: number, named: number, skill: Skill, level: SkillLevel): boolean {
  const { Stats, Vitals } = world.components;
  if (skill.kind !== 'active' || !isReady(world, monster, skill.tid) || !isFreeToCast(world, monster)) return false;
  if (skill.isHostile) {
    const reach = skillReach(world, monster, named, skill, level);
    return skill.works !== 'notAtAll' && isInReach(world, monster, named, reach) && isFairTarget(world, monster, named);
  }
  const target = friendlyTarget(world, monster, named, skill, level);
  const statuses = statusesOf(world, target);
  if (skill.dispel) return statuses.some(isEndedBy(skill.dispel));
  if (level.effect) return statuses.every(({ effect }) => effect.key !== level.effect?.key);
  return level.healing !== undefined && Vitals.hp[target] < Stats.maxHp[target];
}
