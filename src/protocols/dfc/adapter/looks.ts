import type { CharacterSheet, OpaqueLooks } from '../../../contracts/characters.ts';
import { unlessMalformed } from '../../common/codec/malformed.ts';
import { type AvatarLooks, readLooks, writeLooks } from '../codec/characters.ts';
import { AVATAR_CLASSES } from '../codec/names.ts';
import { Reader, written } from '../codec/values.ts';

const PREFIX = 'avatar.classes.';
/** By the class in our tables. Any other is shown as a Fighter. */
const CLASS_NAMES: Readonly<Record<number, string | undefined>> = { 1: 'Fighter', 2: 'Ranger', 4: 'Warlock' };
const FEMALE = 2;

/** The first model of that class. These are all Humans, so DFC's characters share a village. */
export function modelFor(className: string, models: readonly CharacterSheet[]): CharacterSheet | undefined {
  if (!AVATAR_CLASSES.includes(className)) return undefined;
  return models.find((model) => className.startsWith(`${PREFIX}${CLASS_NAMES[model.class]}`));
}

export function toOpaque(looks: AvatarLooks): OpaqueLooks {
  return { dfc: Buffer.from(written((out) => writeLooks(out, looks))).toString('base64') };
}

/** Returns the looks chosen at creation, or the closest match for a character made with another client. */
export function looksOf(sheet: CharacterSheet, opaque: OpaqueLooks | undefined): AvatarLooks {
  const nearest = `${PREFIX}${CLASS_NAMES[sheet.class] ?? 'Fighter'}${sheet.gender === FEMALE ? 'Female' : 'Male'}`;
  const { face, hair } = sheet;
  return fromOpaque(opaque?.dfc) ?? { class: nearest, skin: 0, face, faceFeature: 0, hair, hairColor: 0 };
}

/** A recording or a store may hold invalid looks, which must not crash a tick. */
function fromOpaque(base64: string | undefined): AvatarLooks | undefined {
  if (base64 === undefined) return undefined;
  const looks = unlessMalformed(() => readLooks(new Reader(Buffer.from(base64, 'base64'))));
  return looks && AVATAR_CLASSES.includes(looks.class) ? looks : undefined;
}
