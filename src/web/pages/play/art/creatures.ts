// Monsters and animals, facing right. The tables say nothing of looks, so the name picks the body and the TID its colour.
import type { SeenCharacter } from '../../../../client/seen.ts';
import { type Drawing, dot, GOLD, hueOf, IVORY, OUTLINE, oval, tint, WOOD } from './drawing.ts';

type Body = (coat: { light: string; mid: string; dark: string; eye: string }) => Drawing;

const grub: Body = ({ light, mid, dark, eye }) => [
  [dark, oval(12, 52, 6)],
  [mid, oval(21, 49, 8.5)],
  [light, oval(32, 47, 10.5)],
  [OUTLINE, 'M42 33l-3-8M49 33l4-8', 1.5],
  [mid, oval(45, 43, 11, 12)],
  [IVORY, `${oval(49, 41, 3.5)}M52 49l7 1-6 4Z`],
  dot(eye, 50, 41, 3.2),
];

const spider: Body = ({ light, mid, dark, eye }) => [
  [OUTLINE, 'M26 46L11 40 5 56M28 48l-11 2-3 8M36 48l8 3 2 7M38 46l16-3 6 13', 2.4],
  [mid, oval(26, 41, 14, 12)],
  [light, 'M19 35q5 4 3 12M27 33q5 6 2 15', 2.2],
  [dark, oval(43, 46, 8)],
  [IVORY, oval(46, 44, 3)],
  dot(eye, 47, 44, 3),
];

const flier: Body = ({ light, mid, dark, eye }) => [
  [mid, 'M30 32Q16 10 3 18q5 5 3 13 7-1 9 7 8-3 15 2ZM34 32q14-22 27-14-5 5-3 13-7-1-9 7-8-3-15 2Z'],
  [light, oval(15, 25, 3.5) + oval(49, 25, 3.5)],
  [dark, `${oval(32, 36, 6, 10)}M26 24l-1-9 6 5ZM38 24l1-9-6 5Z`],
  [light, oval(32, 26, 7)],
  dot(eye, 30, 26, 2.8),
  dot(eye, 35.5, 26, 2.8),
];

const beast: Body = ({ light, mid, dark, eye }) => [
  [dark, 'M14 38Q4 36 5 26', 3.5],
  [dark, 'M14 44h6v14h-6ZM22 44h5v12h-5ZM33 44h5v12h-5ZM39 44h6v14h-6Z'],
  [mid, oval(29, 40, 18, 11)],
  [light, 'M20 36q7-4 15-2', 2.5],
  [dark, 'M41 27l0-11 8 8Z'],
  [mid, oval(47, 32, 9.5)],
  [light, oval(55, 36, 6, 4.5)],
  dot(OUTLINE, 60, 34, 3),
  dot(eye, 50, 29.5, 3.2),
];

const fowl: Body = ({ light, mid, dark, eye }) => [
  ['#d99a2b', 'M29 52v6h4M36 52v6h4', 1.8],
  [dark, 'M24 46L13 31l15 6Z'],
  [light, oval(32, 45, 11, 9)],
  ['#d9483b', oval(41, 27, 3.5, 3)],
  [GOLD, 'M46 32l7 3-7 3Z'],
  [light, oval(41, 34, 6)],
  [mid, oval(30, 45, 6, 4)],
  dot(eye, 43, 33, 2.2),
];

const brute: Body = ({ light, mid, dark, eye }) => [
  [dark, 'M21 46h9v12H19ZM34 46h9l2 12H34Z'],
  [WOOD, 'M50 46l2-25q5-6 9 1l-7 25Z'],
  [dark, oval(15, 39, 5, 10) + oval(48, 39, 5, 9)],
  [mid, oval(32, 37, 16, 14)],
  [light, oval(33, 41, 9, 8)],
  [mid, oval(34, 21, 10, 9)],
  [IVORY, 'M29 28l1-5 3 5ZM38 28l3-5 1 4Z'],
  dot(eye, 32, 20, 3.2),
  dot(eye, 39, 20, 3.2),
];

const dragon: Body = ({ light, mid, dark, eye }) => [
  [dark, 'M30 36L37 5l4 11 7 1-9 18Z'],
  [mid, 'M20 40Q8 48 5 36l-4 3 2-11 8 7-3 1q4 6 12-2ZM21 50Q6 52 5 37q5 8 15 2Z'],
  [dark, 'M24 46h5v10h-6ZM39 45h5l2 11h-7Z'],
  [IVORY, 'M47 18l-6-9 10 6ZM51 16l-2-9 6 8Z'],
  [mid, 'M15 43q3-10 17-9 11 0 12-11 1-9 10-8l9 5v4l-8 1 6 3-2 3-8-3q0 22-19 23-15 1-17-8Z'],
  [GOLD, 'M49 31q-2 15-15 17', 2.6],
  [mid, 'M17 45q5-5 9 1l-2 8 4 4H17ZM34 46h6v8l4 4H34Z'],
  [light, 'M33 38L26 7Q12 9 4 23q7-2 9 5 6-2 9 6 5-1 11 4Z'],
  [dark, 'M33 38L26 7 13 28M26 7l-4 27', 1.3],
  dot(GOLD, 53, 19.5, 3.6),
  dot(eye, 53.4, 19.5, 1.8),
];

/** A boss that is made from this template has a name of its own. */
const DRAKE_TID = 457;
const DRAGON_HUE = 6;

const BODIES: readonly (readonly [RegExp, Body])[] = [
  [/drake|dragon\b|wyrm|wyvern/i, dragon],
  [/grub|worm|leech|larva|slug|snake|nibbler/i, grub],
  [/spider|skitter|weaver|creeper|scorpion|beetle|crab|\bant\b/i, spider],
  [/flitter|flutter|\bbat\b|moth|fly|bee\b|wasp|wing/i, flier],
  [/hart|deer|tusk|boar|prowl|wolf|bear|fox|tiger|mutt|dog|milker|cow|ewe|sheep|mouser|\bcat|runt|pig|haul/i, beast],
  [/crower|layer|strutter|chicken|hen\b|cock|bird|duck/i, fowl],
];
const CROWN: Drawing = [[GOLD, 'M26 15L24 3l6 5 4-7 4 7 6-5-2 12Z']];

/** How much of the box each body fills, from the feet up. */
const STATURES = new Map([
  [grub, 0.52],
  [spider, 0.48],
  [flier, 0.68],
  [beast, 0.64],
  [fowl, 0.56],
  [brute, 0.74],
]);

const bodyOf = ({ tid, name }: SeenCharacter): Body =>
  tid === DRAKE_TID ? dragon : (BODIES.find(([names]) => names.test(name))?.[1] ?? brute);

export const isDragon = (creature: SeenCharacter): boolean => bodyOf(creature) === dragon;

/** Returns the share of its box that a creature fills, or undefined if it fills the whole height. */
export const statureOf = (creature: SeenCharacter): number | undefined =>
  isRoyal(creature) ? undefined : STATURES.get(bodyOf(creature));

export const isRoyal = ({ name }: SeenCharacter): boolean => /\b(king|queen|lord)\b/i.test(name);

export function drawCreature(creature: SeenCharacter, isHarmless: boolean): Drawing {
  const body = bodyOf(creature);
  const hasEarthyCoat = isHarmless || body === beast;
  const ownHue = creature.tid === DRAKE_TID ? DRAGON_HUE : hueOf(creature.tid);
  const hue = hasEarthyCoat ? 15 + (creature.tid % 20) : ownHue;
  const [light, mid, dark] = (isHarmless ? [88, 72, 48] : [68, 48, 32]).map((lightness) => tint(hue, lightness));
  const drawing = body({ light, mid, dark, eye: isHarmless ? OUTLINE : '#8f1010' });
  return isRoyal(creature) && body === brute ? [...drawing, ...CROWN] : drawing;
}
