// How a segment is served: gzipped, padded as in PKCS #5, and encrypted. Unlike the rest of this codec, it needs Node.
import { MalformedError } from '../../../base/errors.ts';
import { BLOCK_BYTES, Blowfish } from '../../common/codec/blowfish.ts';
import { gunzip } from '../../common/codec/compression.ts';

export const MAX_SEGMENT_BYTES = 16 * 2 ** 20;
const MAX_KEY_BYTES = 56;

/** Stock Blowfish in ECB mode. Its words are big-endian, so they are swapped for our little-endian `Blowfish`. */
export function runBlowfish(way: 'encrypt' | 'decrypt', key: Uint8Array, input: Uint8Array): Uint8Array {
  if (key.length === 0 || key.length > MAX_KEY_BYTES)
    throw new MalformedError(`the key has ${key.length} bytes, and Blowfish takes 1 to ${MAX_KEY_BYTES}`);
  if (input.length === 0 || input.length % BLOCK_BYTES !== 0)
    throw new MalformedError(`${input.length} bytes are not whole cipher blocks of ${BLOCK_BYTES}`);
  const data = Buffer.from(input).swap32();
  new Blowfish(key)[way](data);
  return new Uint8Array(data.swap32());
}

export function unseal(sealed: Uint8Array, key: Uint8Array): Uint8Array {
  const padded = runBlowfish('decrypt', key, sealed);
  const padding = padded[padded.length - 1];
  if (padding < 1 || padding > BLOCK_BYTES || padded.subarray(-padding).some((byte) => byte !== padding))
    throw new MalformedError('the padding is wrong, so the key is wrong or the end is damaged');
  return padded.subarray(0, -padding);
}

export const unwrapSegment = (wrapped: Uint8Array, key: Uint8Array): Uint8Array =>
  gunzip(unseal(wrapped, key), MAX_SEGMENT_BYTES);
