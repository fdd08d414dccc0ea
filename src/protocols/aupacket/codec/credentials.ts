import { md5 } from '@noble/hashes/legacy.js';
import { rc4 } from '../../common/codec/rc4.ts';
import { decodeText, encodeText } from '../../common/codec/windows-1252.ts';

export const HASH_KEY_LENGTH = 8;

export function encryptCredential(hashKey: string, text: string): Uint8Array {
  return rc4(md5(encodeText(hashKey)), encodeText(text));
}

/** Cuts by `length`, because cipher text can hold zeros. */
export function decryptCredential(hashKey: string, field: Uint8Array, length: number): string {
  return decodeText(rc4(md5(encodeText(hashKey)), field.subarray(0, length)));
}
