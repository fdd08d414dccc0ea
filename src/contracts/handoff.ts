// What a cluster needs to move a player between zones on one connection.
import type { Point } from '../tables/content.ts';

/** All of a player that is not saved, and must not start afresh at a border. */
export interface HandoffState {
  /** In the order of its items. */
  readonly liveIds: readonly number[];
  /** The component fields that are handed off. */
  readonly fields: readonly unknown[];
  /** Its client has yet to be told where it now is. */
  readonly isTeleport: boolean;
  readonly move?: { readonly to: Point; readonly running: boolean };
  /** Where its client last saw each of the others. */
  readonly farMembers: readonly (readonly [id: number, at: Point])[];
}

/**
 * What a client has been sent and not told to forget, as pairs of numbers. A character is under its id. An item is under
 * its id negated, with its owner's. The rest is under `KnownKey`.
 */
export type Known = ReadonlyMap<number, number>;

/** Above every character's id. `party` has the party's id. */
export const KnownKey = { map: 0x7fff_fff0, self: 0x7fff_fff1, party: 0x7fff_fff2, trade: 0x7fff_fff3 } as const;

/** A change to what a client knows is its seat, a key and a value, which is this for forgetting. */
export const FORGOTTEN = -1;
export const KNOWN_CHANGE_FIELDS = 3;

/** R-ZONE-4 */
export const UNREACHABLE = 'That part of the world cannot be reached just now. Try again in a moment.';
