import { State } from '../tables/effects.ts';
import type { Skill } from '../tables/skill.ts';
import type { SkillIcon, SkillInfo } from './contracts.ts';
import { describeSkill } from './skill-text.ts';

function iconOf({ isHostile, dispel, shape, levels: [{ hit, healing, effect, radius }] }: Skill): SkillIcon {
  const { states = 0, damage, percent = {}, points = {} } = effect ?? {};
  if (healing) return 'heal';
  if (dispel) return 'dispel';
  if (!isHostile) {
    if (percent.speed || percent.attackSpeed) return 'haste';
    return points.criticalRate || points.maxDamage || percent.maxDamage ? 'might' : 'shield';
  }
  if (states & State.frozen) return 'frost';
  if (states & (State.stunned | State.asleep)) return 'stun';
  if (damage) return 'overTime';
  if (radius > 0 && shape !== 'target') return shape === 'box' ? 'line' : 'area';
  return hit.length > 0 ? 'hit' : 'curse';
}

/** Every skill can be seen as a cast or a status, but the page needs the numbers only of those that trainers teach. */
export function skillInfoOf(skill: Skill): SkillInfo {
  const { name, kind, isHostile, shape, classes, isHeroic, works, levels, maxLevel } = skill;
  const info = { name, isHostile: isHostile || undefined, isPassive: kind !== 'active' || undefined };
  if (classes.length === 0 || isHeroic || works === 'notAtAll') return info;
  const firstUnsold = levels.findIndex(({ level, price }) => level > maxLevel || price === 0);
  const sold = firstUnsold < 0 ? levels : levels.slice(0, firstUnsold);
  return {
    ...info,
    icon: iconOf(skill),
    shape,
    classes,
    levels: sold.map((level) => {
      const { requiredLevel, points, price, mp, castMs, cooldownMs, range } = level;
      return { text: describeSkill(skill, level), requiredLevel, points, price, mp, castMs, cooldownMs, range };
    }),
  };
}
