// The server's own add-on message: an area that is about to be struck.

import type { Shape } from '../../../base/shape.ts';

/** Players cannot send a prefix that begins with `AC.`, so this one cannot be forged. */
export const DANGER_PREFIX = 'AC.telegraph';

/** A later one with the same `id` replaces it. With no time left in either, it has been cancelled. */
export interface Danger extends Shape {
  readonly id: number;
  readonly windUpMs: number;
  /** How long it stays after the wind-up. */
  readonly lingerMs: number;
  /** 0 or 1. */
  readonly isHarmless: number;
}

/** Each is a little-endian float. */
const FIELDS = [
  'x',
  'z',
  'radius',
  'windUpMs',
  'innerRadius',
  'heading',
  'degrees',
  'width',
  'lingerMs',
  'isHarmless',
  'id',
] as const;
/** A float holds every whole number below this. */
export const DANGER_IDS = 2 ** 24;

export function encodeDanger(danger: Danger): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * FIELDS.length));
  for (const [index, name] of FIELDS.entries()) view.setFloat32(4 * index, danger[name], true);
  return new Uint8Array(view.buffer);
}

export function decodeDanger(payload: Uint8Array): Danger | undefined {
  if (payload.length < 4 * FIELDS.length) return undefined;
  const view = new DataView(payload.buffer, payload.byteOffset);
  return Object.fromEntries(FIELDS.map((name, index) => [name, view.getFloat32(4 * index, true)])) as Record<
    keyof Danger,
    number
  >;
}
