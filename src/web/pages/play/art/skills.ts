// Icons of skills and statuses. What a skill does picks the symbol, and its TID the colour.
import type { SkillIcon, SkillInfo } from '../../../contracts.ts';
import { type Drawing, dot, GOLD, hueOf, IVORY, OUTLINE, oval, STEEL, tint, WOOD } from './drawing.ts';
import { sword } from './items.ts';

const SYMBOLS: Record<SkillIcon, Drawing> = {
  attack: sword(),
  hit: [
    ['#ffe45e', 'M12 24q6-11 19-13M40 52q11-5 13-18', 3],
    [STEEL, 'M22 37L45 12l8-1-1 8-25 23Z'],
    [WOOD, 'M22 42L13 51', 5],
    [GOLD, 'M16 34l14 14', 4],
  ],
  area: [
    [IVORY, 'M32 32q0-6 6-5t4 10-15 6-8-17 21-11 12 20', 4],
    [IVORY, 'M13 38q3 12 16 15', 3],
  ],
  line: [
    [IVORY, 'M14 50L44 20M12 43l8 1 1 8', 3.5],
    [STEEL, 'M53 11l-5 19-14-14Z'],
  ],
  stun: [[GOLD, 'M32 9l6 15 16 1-12 11 4 16-14-9-14 9 4-16-12-11 16-1Z']],
  frost: [['#dff3ff', 'M32 10v44M13 21l38 22M13 43l38-22M26 14l6 6 6-6M26 50l6-6 6 6', 3.5]],
  overTime: [
    ['#ffab5e', 'M32 8q16 18 16 31a16 16 0 0 1-32 0q0-7 7-14 1 5 4 6-1-12 5-23Z'],
    [IVORY, 'M32 33q7 7 7 12a7 7 0 0 1-14 0q0-5 7-12Z'],
  ],
  curse: [
    [IVORY, 'M23 53v-9q-9-4-9-15a18 18 0 0 1 36 0q0 11-9 15v9Z'],
    dot(OUTLINE, 25, 31, 9),
    dot(OUTLINE, 39, 31, 9),
  ],
  heal: [['#b8f5c0', 'M26 12h12v14h14v12H38v14H26V38H12V26h14Z']],
  dispel: [[IVORY, 'M27 16q3 17 18 20-15 3-18 20-3-17-18-20 15-3 18-20ZM47 8q1 9 9 10-8 1-9 10-1-9-9-10 8-1 9-10Z']],
  haste: [[IVORY, 'M15 16l16 16-16 16M33 16l16 16-16 16', 6]],
  might: [[IVORY, `${oval(32, 32, 15)}M32 9v13M32 42v13M9 32h13M42 32h13`, 3.5], dot(GOLD, 32, 32, 7)],
  shield: [
    [STEEL, 'M14 16l18-6 18 6q2 27-18 39-20-12-18-39Z'],
    [GOLD, 'M32 19v26M23 28h18', 3.5],
  ],
};

export const BOOK: Drawing = [
  ['#55389a', 'M4 18h56v34H4Z'],
  [IVORY, 'M32 17Q20 9 8 13v34q12-4 24 3ZM32 17q12-8 24-4v34q-12-4-24 3Z'],
  [WOOD, 'M14 23q6-1 12 2M14 32q6-1 12 2M38 25q6-3 12-2M38 34q6-3 12-2', 2.2],
];

export function drawSkill(tid: number, { icon, isHostile }: Pick<SkillInfo, 'icon' | 'isHostile'>): Drawing {
  return [[tint(hueOf(tid), 32), 'M0 0h64v64H0Z'], ...SYMBOLS[icon ?? (isHostile ? 'curse' : 'shield')]];
}
