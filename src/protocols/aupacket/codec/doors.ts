// The server's own add-on messages for a client with `doors`.

import type { Door } from '../../../terrain/doors.ts';

/** The name of the player's instance, in UTF-8. In the open world it has no payload. */
export const INSTANCE_PREFIX = 'AC.instance';
/** Where every door is. `AC.open` follows. */
export const DOORS_PREFIX = 'AC.doors';
/** A bit for each door, in the same order and from the lowest: whether it is open. */
export const OPEN_PREFIX = 'AC.open';

/** Its first tile's X and Z, each 16-bit and little-endian, and then its width and depth. */
const DOOR_BYTES = 6;

export function encodeDoors(doors: readonly Door[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(DOOR_BYTES * doors.length));
  for (const [index, { tileX, tileZ, width, depth }] of doors.entries()) {
    view.setUint16(DOOR_BYTES * index, tileX, true);
    view.setUint16(DOOR_BYTES * index + 2, tileZ, true);
    view.setUint8(DOOR_BYTES * index + 4, width);
    view.setUint8(DOOR_BYTES * index + 5, depth);
  }
  return new Uint8Array(view.buffer);
}

/** Each is named by its index, as scripts' names might give a secret away. */
export function decodeDoors(payload: Uint8Array): Door[] {
  const view = new DataView(payload.buffer, payload.byteOffset);
  return Array.from({ length: Math.floor(payload.length / DOOR_BYTES) }, (_, index) => ({
    name: `${index}`,
    tileX: view.getUint16(DOOR_BYTES * index, true),
    tileZ: view.getUint16(DOOR_BYTES * index + 2, true),
    width: view.getUint8(DOOR_BYTES * index + 4),
    depth: view.getUint8(DOOR_BYTES * index + 5),
    isOpen: false,
  }));
}

export function encodeOpen(areOpen: readonly boolean[]): Uint8Array {
  const bits = new Uint8Array(Math.ceil(areOpen.length / 8));
  for (const [index, isOpen] of areOpen.entries()) bits[index >> 3] |= Number(isOpen) << (index & 7);
  return bits;
}

export const isOpenIn = (bits: Uint8Array, index: number): boolean => ((bits[index >> 3] >> (index & 7)) & 1) === 1;
