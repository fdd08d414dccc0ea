// Needs Node, so no codec that a browser loads may import it.
import { deflateSync, gunzipSync, inflateSync } from 'node:zlib';
import { MalformedError } from '../../../base/errors.ts';

export const deflate: (bytes: Uint8Array) => Uint8Array = deflateSync;

/** Inflates a zlib stream, and throws as soon as the output exceeds `maxBytes`. */
export const inflate = (stream: Uint8Array, maxBytes: number): Uint8Array => expand(inflateSync, stream, maxBytes);
export const gunzip = (stream: Uint8Array, maxBytes: number): Uint8Array => expand(gunzipSync, stream, maxBytes);

function expand(method: typeof inflateSync, stream: Uint8Array, maxBytes: number): Uint8Array {
  const tooLarge = `compressed data holds more than ${maxBytes} bytes`;
  let bytes: Uint8Array;
  try {
    // Node refuses a limit of 0.
    bytes = method(stream, { maxOutputLength: Math.max(1, maxBytes) });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new MalformedError(code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : `compressed data is damaged: ${message}`);
  }
  if (bytes.length > maxBytes) throw new MalformedError(tooLarge);
  // A Buffer's `slice` shares memory, where a Uint8Array's copies.
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}
