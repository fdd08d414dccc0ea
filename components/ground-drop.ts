import { objectColumn } from './object-column.ts';

export const ANYONE = 0;

export interface Dropper {
  readonly id: number;
  readonly name: string;
}

/** Loot lying on the ground. Never saved. */
export interface GroundDrop {
  readonly count: Int32Array;
  /** `ANYONE`, or a character id, because the owner may log out and come back as another entity. */
  readonly ownerId: Int32Array;
  readonly freeAt: Float64Array;
  /** The character who dropped it. Loot has none. */
  readonly dropper: (Dropper | undefined)[];
}

export function createGroundDrop(capacity: number): GroundDrop {
  return {
    count: new Int32Array(capacity),
    ownerId: new Int32Array(capacity),
    freeAt: new Float64Array(capacity),
    dropper: objectColumn(capacity),
  };
}
