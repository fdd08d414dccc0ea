// Players and NPCs, facing right.
import type { SeenCharacter } from '../../../../client/seen.ts';
import { NpcFunction } from '../../../../tables/content.ts';
import { type Drawing, dot, GOLD, hueOf, IVORY, OUTLINE, oval, STEEL, tint, WOOD } from './drawing.ts';

const FEMALE = 2;
const HUMAN = { skin: '#f0c49c', hair: '#6b4226' };
const COMPLEXIONS: Record<number, typeof HUMAN> = {
  2: { skin: '#93b56a', hair: '#2c2a28' },
  3: { skin: '#cfc6ee', hair: '#f2f4ff' },
  4: { skin: '#f3d2b8', hair: '#c8452f' },
};

const FIGHTER_GEAR: Drawing = [
  [STEEL, 'M22 19a10 10 0 0 1 20 0l-10-2Z'],
  ['#d9483b', 'M31 10q-2-8-11-5 5 1 7 6Z'],
  [STEEL, 'M45 38l5-23 4-4 1 6-6 22Z'],
  [GOLD, 'M42 38l10 2', 2.5],
  ['#9aa7b5', 'M13 33l8-2 8 2q1 12-8 17-9-5-8-17Z'],
  [GOLD, 'M21 35v10M17 39h8', 1.8],
];

const OUTFITS: Record<number, { hue: number; gear: Drawing }> = {
  1: { hue: 215, gear: FIGHTER_GEAR },
  2: {
    hue: 32,
    gear: [
      ['#2f6b45', 'M19 18q8-14 21-7l6 6Z'],
      ['#e0574a', 'M26 13l-7-8', 2.5],
      [IVORY, 'M46 22v36', 0.8],
      ['#5d3a1c', 'M46 22q15 18 0 36', 3],
    ],
  },
  3: {
    hue: 350,
    gear: [
      [IVORY, 'M25 14q-6-3-4-10 3 5 8 6ZM39 14q6-3 4-10-3 5-8 6Z'],
      ['#7fe6d6', 'M52 24l5 8-5 8-5-8Z'],
    ],
  },
  4: {
    hue: 272,
    gear: [
      ['#55389a', 'M17 18l8-4 4-13 10 13 8 4q-15 3-30 0Z'],
      [WOOD, 'M46 58l4-36', 2.8],
      ['#7fd4ff', oval(50, 19, 4.5)],
    ],
  },
};

function figure(hue: number, { skin, hair }: typeof HUMAN, hasLongHair: boolean): Drawing {
  return [
    ['#3d3028', 'M25 48h6v10h-7ZM33 48h6l2 10h-8Z'],
    [hair, hasLongHair ? 'M21 20q-4 13-1 17h22q2-8 1-17Z' : oval(31, 20, 10)],
    [tint(hue, 46, 52), 'M24 31q8-4 16 0l3 20q-11 4-22 0Z'],
    ['#3d3028', 'M23.5 43h17', 2.5],
    dot(GOLD, 33, 43, 3.5),
    [skin, oval(20, 41, 3) + oval(46, 41, 3) + oval(32, 21, 9.5)],
    [hair, 'M22 22a10 10.5 0 1 1 20-3q-9 0-14-3-1 5-6 6Z'],
    dot(OUTLINE, 32, 23, 2.4),
    dot(OUTLINE, 38, 23, 2.4),
  ];
}

export function drawPlayer(player: SeenCharacter): Drawing {
  const { hue, gear } = OUTFITS[player.class] ?? OUTFITS[1];
  return [...figure(hue, COMPLEXIONS[player.race] ?? HUMAN, player.gender === FEMALE), ...gear];
}

export const isTrainer = ({ functions }: SeenCharacter): boolean => functions.has(NpcFunction.trainer);

export function drawVillager({ tid }: SeenCharacter): Drawing {
  const hair = ['#d8d8d8', '#8a4b22', '#2c2a28'][tid % 3];
  return [...figure(hueOf(tid), { ...HUMAN, hair }, tid % 2 === 0), [IVORY, 'M27 35h11l2 16q-7 2-15 0Z']];
}
