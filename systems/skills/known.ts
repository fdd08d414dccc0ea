// What follows from the skills that a character knows. None of it needs a world.

import type { KnownSkill, StoredItem } from '../../src/contracts/schemas/characters.ts';
import type { Content } from '../../src/tables/content.ts';
import { Part, SHIELD_KIND, WEAPON_KIND } from '../../src/tables/content.ts';
import type { Skill } from '../../src/tables/skill.ts';
import { levelOf } from '../../src/tables/skill.ts';
import type { Source } from '../stats/modifiers.ts';

/** T-SKILL-7: the item `Type`s that each `requirement` allows. */
const WEAPON_TYPES: Readonly<Record<number, readonly number[] | undefined>> = {
  5: [0],
  6: [1],
  7: [2, 3],
  8: [4, 5, 6, 7],
  9: [14],
  10: [16],
  11: [10],
  12: [11],
  13: [18],
  14: [19],
  17: [24, 25],
  18: [26, 27],
};
const Requirement = { anyWeapon: 1, shield: 3, twoWeapons: 15 } as const;

/** A requirement that is not understood is always met. */
export function meetsRequirement(content: Content, { requirement }: Skill, items: readonly StoredItem[]): boolean {
  if (requirement === 0) return true;
  const held = items.flatMap(({ worn, slot, tid }) =>
    worn && (slot === Part.leftHand || slot === Part.rightHand) ? (content.items.get(tid) ?? []) : [],
  );
  const weapons = held.filter(({ kind }) => kind === WEAPON_KIND);
  if (requirement === Requirement.shield) return held.some(({ kind }) => kind === SHIELD_KIND);
  if (requirement === Requirement.anyWeapon) return weapons.length > 0;
  if (requirement === Requirement.twoWeapons) return weapons.length === 2;
  const types = WEAPON_TYPES[requirement];
  return !types || weapons.some(({ type }) => types.includes(type));
}

/** R-SKILL-11 */
export function passivesOf(content: Content, known: readonly KnownSkill[], items: readonly StoredItem[]): Source[] {
  return known.flatMap(({ tid, level }) => {
    const skill = content.skills.get(tid);
    const effect = skill?.kind === 'passive' && meetsRequirement(content, skill, items) && levelOf(skill, level).effect;
    return effect ? [{ effect, stacks: 1, states: effect.states ?? 0 }] : [];
  });
}

/** R-SKILL-2. A GM's gifts can take it no lower than 0. */
export function skillPointsOf(content: Content, level: number, known: readonly KnownSkill[]): number {
  let points = level + Math.min(21, Math.max(0, level - 49));
  for (const skill of known)
    for (const row of content.skills.get(skill.tid)?.levels.slice(0, skill.level) ?? []) points -= row.points;
  return Math.max(0, points);
}
