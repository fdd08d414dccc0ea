import type { StatBlock, StoredItem } from '../../src/contracts/characters.ts';
import type { CharacterState } from '../../src/contracts/schemas/characters.ts';
import { type Content, type ItemTemplate, Part, WEAPON_KIND } from '../../src/tables/content.ts';
import { passivesOf } from '../skills/known.ts';
import { modified, modifyShared, NO_MODIFIERS, sumModifiers } from './modifiers.ts';

const CharacterClass = { archer: 2, mage: 4 } as const;
export const SLOWEST_ATTACK_SPEED = 15;

type ItemNumber = {
  [Name in keyof ItemTemplate]-?: ItemTemplate[Name] extends number ? Name : never;
}[keyof ItemTemplate];

/** R-FIGHT-10: what a class adds to the low and the high end of its weapons' range. */
function classDamage(characterClass: number, str: number, dex: number, int: number): [number, number] {
  if (characterClass === CharacterClass.mage) return [0.4 * int, 0.42 * int];
  if (characterClass !== CharacterClass.archer) return [str / 3, 0.35 * str];
  const base = (2 * dex + str) / 9;
  return [base, 1.05 * base];
}

/** R-STAT-1 to R-STAT-3, R-EQUIP-3 and R-EQUIP-4. A worn item whose template has gone adds nothing.
 * Of `modifiers`, it applies those that act as equipment does. */
export function playerStats(
  content: Content,
  tid: number,
  level: number,
  items: readonly StoredItem[],
  modifiers = NO_MODIFIERS,
): StatBlock {
  const template = content.characters.get(tid);
  const rows = content.growth.get(tid);
  if (!template || !rows) throw new Error(`template ${tid} is not that of a player`);
  const growth = rows[Math.min(level, rows.length) - 1];

  const worn = new Map<number, ItemTemplate>();
  for (const item of items) {
    const wornTemplate = item.worn && content.items.get(item.tid);
    if (wornTemplate) worn.set(item.slot, wornTemplate);
  }
  const bonus = (name: ItemNumber): number => [...worn.values()].reduce((sum, item) => sum + item[name], 0);
  const weapon = [worn.get(Part.rightHand), worn.get(Part.leftHand)].find((item) => item?.kind === WEAPON_KIND);

  const attribute = (name: 'str' | 'dex' | 'con' | 'wis' | 'int'): number =>
    modified(modifiers, name, growth[name] + bonus(name));
  const [str, dex, con, wis, int] = [
    attribute('str'),
    attribute('dex'),
    attribute('con'),
    attribute('wis'),
    attribute('int'),
  ];
  const [lowBonus, highBonus] = classDamage(template.class, str, dex, int);
  return {
    level,
    str,
    dex,
    con,
    wis,
    int,
    maxHp: Math.max(1, growth.maxHp + 8 * (con - growth.con)),
    // In hundredths, because 5.38 has no exact binary form and the floor would feel it.
    maxMp: Math.max(0, growth.maxMp + Math.floor((538 * (wis - growth.wis)) / 100)),
    maxSp: growth.maxSp,
    defence: growth.defence + bonus('defence'),
    attackRating: Math.floor((dex * 6) / 10) + bonus('attackRating'),
    dodgeRating: Math.floor((dex * 4) / 10) + bonus('dodgeRating'),
    blockRate: bonus('blockRate'),
    minDamage: modified(modifiers, 'minDamage', bonus('minDamage')) + lowBonus,
    maxDamage: modified(modifiers, 'maxDamage', bonus('maxDamage')) + highBonus,
    attackSpeed: Math.max(SLOWEST_ATTACK_SPEED, weapon?.attackSpeed || template.attackSpeed),
    range: weapon?.range || template.range,
    hitRange: template.hitRange,
    walkSpeed: template.walkSpeed,
    runSpeed: template.runSpeed,
  };
}

/** For a character who is not in a world, and so has its passives and no statuses. */
export function storedStats(content: Content, tid: number, { level, items, skills = [] }: CharacterState): StatBlock {
  const modifiers = sumModifiers(passivesOf(content, skills, items));
  const stats = { ...playerStats(content, tid, level, items, modifiers) };
  modifyShared(stats, modifiers);
  return stats;
}
