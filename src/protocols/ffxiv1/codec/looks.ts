// A player's choices on the creation screen, and the appearance words that clients render.
import { MalformedError } from '../../../base/errors.ts';
import { struct, u8, u16, viewOf } from './fields.ts';

export const LOOK_COUNT = 28;
const CREATION_BYTES = 0x49;
const CREATION_CHARACTERS = 4 * Math.ceil(CREATION_BYTES / 3);

/** By tribe, from 1. */
const MODELS = [1, 2, 9, 3, 4, 3, 4, 5, 6, 5, 6, 8, 8, 7, 7];

const CREATION = struct({
  tribe: [0x08, u8],
  size: [0x09, u8],
  hairStyle: [0x0a, u16],
  highlight: [0x0c, u8],
  hairVariation: [0x0d, u8],
  faceType: [0x0e, u8],
  marking: [0x0f, u8],
  markingColour: [0x10, u8],
  eyebrows: [0x15, u8],
  iris: [0x16, u8],
  eyeShape: [0x17, u8],
  nose: [0x18, u8],
  features: [0x19, u8],
  mouth: [0x1a, u8],
  ears: [0x1b, u8],
  hairColour: [0x1c, u16],
  skinColour: [0x22, u16],
  eyeColour: [0x24, u16],
  voice: [0x26, u8],
  guardian: [0x27, u8],
  month: [0x28, u8],
  day: [0x29, u8],
  class: [0x2a, u16],
  town: [0x48, u8],
});

export type Creation = ReturnType<typeof CREATION.read>;

/** Each part's width in bits, from bit 0 up. */
const FACE_BITS: readonly (readonly [keyof Creation, number])[] = [
  ['marking', 5],
  ['markingColour', 3],
  ['faceType', 6],
  ['ears', 2],
  ['mouth', 2],
  ['features', 2],
  ['nose', 3],
  ['eyeShape', 3],
  ['iris', 1],
  ['eyebrows', 3],
];

/** The game's base64 has `-` and `_`, and keeps its padding. */
export const toGameBase64 = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_');

/** Also reads standard base64. */
export function fromGameBase64(text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
  } catch {
    throw new MalformedError("a character's data is not base64");
  }
}

/** Returns only the understood part. The rest may lie in bytes that the retail client leaves unencrypted. */
export function creationBytesOf(text: string): Uint8Array {
  const bytes = fromGameBase64(text.slice(0, CREATION_CHARACTERS));
  if (bytes.length >= CREATION_BYTES) return bytes.subarray(0, CREATION_BYTES);
  throw new MalformedError(`creation data has ${bytes.length} bytes, but needs ${CREATION_BYTES}`);
}

export const decodeCreation = (text: string): Creation => CREATION.read(viewOf(creationBytesOf(text)), 0);

export function encodeCreation(creation: Partial<Creation>): string {
  const bytes = new Uint8Array(CREATION_BYTES);
  CREATION.write(viewOf(bytes), 0, creation);
  return toGameBase64(bytes);
}

export const modelOf = ({ tribe }: Creation): number => MODELS[tribe - 1] ?? MODELS[0];

/** Returns the appearance words, with no equipment. */
export function looksOf(creation: Creation): number[] {
  const { size, skinColour, hairColour, eyeColour, highlight, hairVariation, hairStyle, voice } = creation;
  const colours = (skinColour + hairColour * 2 ** 10 + eyeColour * 2 ** 20) >>> 0;
  const face = FACE_BITS.reduceRight((word, [part, bits]) => word * 2 ** bits + (creation[part] % 2 ** bits), 0);
  const body = [size, colours, face, highlight + hairVariation * 2 ** 5 + hairStyle * 2 ** 10, voice];
  return Array.from({ length: LOOK_COUNT }, (_, index) => body[index] ?? 0);
}
