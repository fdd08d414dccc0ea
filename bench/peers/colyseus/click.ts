// A click is two floats sent as bytes, which costs the server less than MessagePack would.
import type { Spot } from './walker.ts';

export const CLICK = 0;
const CLICK_BYTES = 8;

export function encodeClick({ x, z }: Spot): Buffer {
  const bytes = Buffer.allocUnsafe(CLICK_BYTES);
  bytes.writeFloatLE(x, 0);
  bytes.writeFloatLE(z, 4);
  return bytes;
}

export function decodeClick(bytes: Buffer): Spot | undefined {
  return bytes.length === CLICK_BYTES ? { x: bytes.readFloatLE(0), z: bytes.readFloatLE(4) } : undefined;
}
