// An item's icon follows from its row in the tables: what it restores, where it is worn, how far it reaches.
import { GOLD_TID, ItemType, Part, WEAPON_KIND } from '../../../../tables/content.ts';
import type { ItemInfo } from '../../../contracts.ts';
import { type Drawing, dot, GOLD, hueOf, IVORY, oval, STEEL, tint, WOOD } from './drawing.ts';

const MIN_RANGED_REACH = 500;
const ARCHER = 2;

export const COINS: Drawing = [
  ['#c9952c', oval(22, 44, 14, 9) + oval(43, 42, 14, 9)],
  [GOLD, oval(22, 40, 14, 9)],
  [GOLD, oval(43, 38, 14, 9)],
  ['#ffe08a', oval(32, 27, 14, 9)],
  ['#c9952c', 'M27 27h10', 2.5],
];

export const sword = (hilt = GOLD): Drawing => [
  [STEEL, 'M20 38L46 10l10-2-2 10-28 26Z'],
  [WOOD, 'M22 42L11 53', 6],
  [hilt, 'M15 33l16 16', 5],
];

export const pouch = (colour: string): Drawing => [
  [colour, 'M25 22L20 9q12 5 24 0l-5 13q16 12 14 25-2 9-21 9t-21-9q-2-13 14-25Z'],
  [GOLD, 'M24 22h16', 4],
];

const flask = (colour: string): Drawing => [
  ['#dcebf2', 'M26 13h12v11a18 18 0 1 1-12 0Z'],
  [colour, 'M17 38h30a15 15.5 0 1 1-30 0Z'],
  [WOOD, 'M25 6h14v8H25Z'],
  dot('#fff', 25, 45, 4),
];

const scroll = (colour: string): Drawing => [
  [IVORY, 'M16 12h34v34q0 7-6 7H12q4-2 4-7Z'],
  [WOOD, 'M23 22h20m-20 8h20', 2],
  dot(colour, 33, 42, 9),
];

const bow = (colour: string): Drawing => [
  [IVORY, 'M14 8l42 42', 1.2],
  ['#b07a44', 'M14 8q46-4 42 42', 5],
  [colour, 'M14 50l38-38m-9 1l9-1-1 9', 2.6],
];

const staff = (colour: string): Drawing => [
  ['#b07a44', 'M12 55l32-34', 5],
  [colour, oval(46, 18, 10)],
  dot('#fff', 43, 15, 4),
];

const shield = (colour: string): Drawing => [
  [STEEL, 'M11 13l21-6 21 6q2 31-21 45Q9 44 11 13Z'],
  [colour, 'M17 18l15-5 15 5q0 22-15 33-15-11-15-33Z'],
];

const ring = (colour: string): Drawing => [
  [GOLD, oval(32, 39, 15), 5],
  [colour, 'M32 8l11 10-11 11-11-11Z'],
];

const necklace = (colour: string): Drawing => [
  [GOLD, 'M13 9q0 24 19 30 19-6 19-30', 3],
  [colour, 'M32 34l10 11-10 13-10-13Z'],
];

const TUNIC = 'M23 10q9 7 18 0l17 11-7 11-6-3v26H19V29l-6 3-7-11Z';
const HELMET = 'M12 50V32a20 21 0 0 1 40 0v18l-13 4V36H25v18Z';
const GLOVE = 'M22 56V44L10 30l6-5 6 6V13q13-7 26 2v28l-4 13Z';
const LEGGINGS = 'M18 9h28l5 47H37l-5-29-5 29H13Z';
const BOOT = 'M16 9h22v27l16 9q4 4 2 10H14Z';
const ARMOUR_BY_PART: Record<number, string> = { 3: HELMET, 5: GLOVE, 6: LEGGINGS, 7: BOOT };

export function drawItem(tid: number, item: ItemInfo): Drawing {
  const { itemType = ItemType.equipment, part = 0, range = 0 } = item;
  const colour = tint(hueOf(tid), 60);
  if (tid === GOLD_TID) return COINS;
  if (item.scroll) return scroll(colour);
  if (item.restoresHp) return flask('#e0483d');
  if (item.restoresMp) return flask('#3f86e8');
  if (itemType !== ItemType.equipment) return pouch(colour);
  if (item.kind === WEAPON_KIND) {
    if (range < MIN_RANGED_REACH) return sword(colour);
    return item.classes?.includes(ARCHER) ? bow(colour) : staff(colour);
  }
  if (part === Part.leftHand) return shield(colour);
  if (part === Part.ring || part === Part.secondRing) return ring(colour);
  return part === Part.necklace ? necklace(colour) : [[colour, ARMOUR_BY_PART[part] ?? TUNIC]];
}
