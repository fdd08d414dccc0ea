// The lobby's cipher. World traffic has none.
import { createHash } from 'node:crypto';
import { MalformedError } from '../../../base/errors.ts';
import { BLOCK_BYTES, Blowfish } from '../../common/codec/blowfish.ts';
import { beforeZero, viewOf } from './fields.ts';

export const KEY_BYTES = 16;
const PHRASE_BYTES = 0x20;

/** The bytes whose MD5 is the key. */
export function keyMaterial(phrase: Uint8Array, clientNumber: number): Uint8Array {
  const words = [0x1234_5678, clientNumber, 1_000];
  const material = new Uint8Array(4 * words.length + PHRASE_BYTES);
  for (const [index, word] of words.entries()) viewOf(material).setUint32(4 * index, word, true);
  material.set(beforeZero(phrase.subarray(0, PHRASE_BYTES)), 4 * words.length);
  return material;
}

export const deriveKey = (phrase: Uint8Array, clientNumber: number): Uint8Array =>
  new Uint8Array(createHash('md5').update(keyMaterial(phrase, clientNumber)).digest());

/**
 * The game sign-extends key bytes as it packs them into words. Returns the key that makes stock Blowfish match that.
 */
function signExtended(key: Uint8Array): Uint8Array {
  const extended = new Uint8Array(key);
  for (const [at, byte] of key.entries()) if (byte >= 0x80) extended.fill(0xff, at & ~3, at);
  return extended;
}

function wholeBlocks(payload: Uint8Array): Uint8Array {
  if (payload.length % BLOCK_BYTES === 0) return payload;
  throw new MalformedError(`a lobby payload has ${payload.length} bytes, which is no multiple of ${BLOCK_BYTES}`);
}

/** Encrypts and decrypts in place. */
export class LobbyCipher {
  private readonly blowfish: Blowfish;

  constructor(key: Uint8Array) {
    this.blowfish = new Blowfish(signExtended(key));
  }

  encrypt(payload: Uint8Array): void {
    this.blowfish.encrypt(wholeBlocks(payload));
  }

  decrypt(payload: Uint8Array): void {
    this.blowfish.decrypt(wholeBlocks(payload));
  }
}
