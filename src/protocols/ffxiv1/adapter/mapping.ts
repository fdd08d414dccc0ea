// Converts between FFXIV's distances, names, classes and ids and ours.

import type { CharacterSheet, Looks, OpaqueLooks } from '../../../contracts/characters.ts';
import type { Point } from '../../../tables/content.ts';
import { unlessMalformed } from '../../common/codec/malformed.ts';
import { type Creation, creationBytesOf, decodeCreation, encodeCreation } from '../codec/looks.ts';

/** Our units per FFXIV unit, which makes its run speed of 5 a second our 600. */
export const UNITS = 120;
/** The whole map is shown as this one zone. */
export const MAP = { region: 101, zone: 128 } as const;
export const WORLD_ID = 1;

export const toOurPoint = ({ x, y, z }: Point): Point => ({ x: x * UNITS, y: y * UNITS, z: z * UNITS });
export const toTheirPoint = ({ x, y, z }: Point): Point => ({ x: x / UNITS, y: y / UNITS, z: z / UNITS });

export const toOurName = (name: string): string => name.replaceAll(' ', '_');
export const toTheirName = (name: string): string => name.replaceAll('_', ' ');

const OurClass = { fighter: 1, archer: 2, hybrid: 3, caster: 4 } as const;
const TheirClass = { pugilist: 2, gladiator: 3, archer: 7, thaumaturge: 22, conjurer: 23 } as const;

const OUR_CLASSES: Readonly<Record<number, number>> = {
  [TheirClass.archer]: OurClass.archer,
  [TheirClass.thaumaturge]: OurClass.caster,
  [TheirClass.conjurer]: OurClass.caster,
};
const THEIR_CLASSES: Readonly<Record<number, number>> = {
  [OurClass.archer]: TheirClass.archer,
  [OurClass.hybrid]: TheirClass.pugilist,
  [OurClass.caster]: TheirClass.thaumaturge,
};
/** By our race, for a man and a woman. */
const TRIBES: Readonly<Record<number, readonly number[]>> = { 1: [1, 2], 2: [14, 15], 3: [4, 5], 4: [12, 12] };
const PLAIN = { size: 2, skinColour: 1, hairColour: 1, eyeColour: 1, voice: 1, guardian: 1, month: 1, day: 1, town: 1 };

/** The first models are humans, so a new player starts in the village where most are. */
export function toOurLooks(creation: string, models: readonly CharacterSheet[]): Looks {
  const wanted = OUR_CLASSES[decodeCreation(creation).class] ?? OurClass.fighter;
  const model = models.find((one) => one.class === wanted) ?? models.at(0);
  return { tid: model?.tid ?? 0, face: 0, hair: 0 };
}

export const toOpaqueLooks = (creation: string): OpaqueLooks => ({
  ffxiv1: Buffer.from(creationBytesOf(creation)).toString('base64'),
});

type Traits = Pick<CharacterSheet, 'race' | 'gender' | 'class' | 'face' | 'hair'>;

/** Returns the looks chosen at creation, or the closest match for a character made with another client. */
export function creationOf(traits: Partial<Traits>, opaqueLooks?: OpaqueLooks): Creation {
  const stored = opaqueLooks?.ffxiv1;
  // Damaged looks, from a store or a recording, must not stop a tick.
  const chosen = stored && unlessMalformed(() => decodeCreation(stored));
  if (chosen) return chosen;
  const { race = 1, gender = 1, face = 0, hair = 0 } = traits;
  const tribe = TRIBES[race]?.[gender - 1] ?? 1;
  const theirClass = THEIR_CLASSES[traits.class ?? 0] ?? TheirClass.gladiator;
  return decodeCreation(encodeCreation({ ...PLAIN, tribe, class: theirClass, faceType: face, hairStyle: hair + 1 }));
}
