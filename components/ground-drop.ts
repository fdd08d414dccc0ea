import { objectColumn } from './object-column.ts';

export const ANYONE = 0;

/** Whose a pile is, at first. */
export interface Claim {
  readonly ownerId: number;
  /** Characters who may take it too. */
  readonly sharedWith?: readonly number[];
}

export const UNCLAIMED: Claim = { ownerId: ANYONE };

export interface Dropper {
  readonly id: number;
  readonly name: string;
}

/** Loot lying on the ground. Never saved. */
export interface GroundDrop {
  readonly count: Int32Array;
  /** `ANYONE`, or a character id, because the owner may log out and come back as another entity. */
  readonly ownerId: Int32Array;
  readonly sharedWith: Claim['sharedWith'][];
  readonly freeAt: Float64Array;
  /** The character who dropped it. Loot has none. */
  readonly dropper: (Dropper | undefined)[];
}

export function createGroundDrop(capacity: number): GroundDrop {
  return {
    count: new Int32Array(capacity),
    ownerId: new Int32Array(capacity),
    sharedWith: objectColumn(capacity),
    freeAt: new Float64Array(capacity),
    dropper: objectColumn(capacity),
  };
}
