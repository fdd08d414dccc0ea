import type { Admission } from '../src/messages/zone.ts';
import { objectColumn } from './object-column.ts';

export const Presence = { loading: 1, entering: 2, inGame: 3, gone: 4 } as const;

/** The `seat` of a linkdead player, whose packets go nowhere. */
export const NO_SEAT = -1;

/** A character in the world. */
export interface Player {
  /** Who it is. The `state` in it is only how it arrived. */
  readonly admission: Admission[];
  /** Copied from the admission's route, for the fan-out loop. */
  readonly seat: Int32Array;
  readonly dialect: Uint8Array;
  readonly presence: Uint8Array;
  readonly exp: Float64Array;
  readonly gold: Int32Array;
  readonly lastFightAt: Float64Array;
  readonly invincibleUntil: Float64Array;
  /** R-GM-10 */
  readonly speedFactor: Uint8Array;
  /** Rises when stats or worn items change, so that what was encoded from them can be cached. */
  readonly statsVersion: Uint32Array;
}

export function createPlayer(capacity: number): Player {
  return {
    admission: objectColumn(capacity),
    seat: new Int32Array(capacity),
    dialect: new Uint8Array(capacity),
    presence: new Uint8Array(capacity),
    exp: new Float64Array(capacity),
    gold: new Int32Array(capacity),
    lastFightAt: new Float64Array(capacity),
    invincibleUntil: new Float64Array(capacity),
    speedFactor: new Uint8Array(capacity),
    statsVersion: new Uint32Array(capacity),
  };
}

/** What position claims have used of the allowance of R-MOVE-7, as last worked out. */
export interface Allowance {
  readonly used: Float64Array;
  readonly settledAt: Float64Array;
  readonly settledOdometer: Float64Array;
}

export function createAllowance(capacity: number): Allowance {
  return {
    used: new Float64Array(capacity),
    settledAt: new Float64Array(capacity),
    settledOdometer: new Float64Array(capacity),
  };
}
