// What a cluster needs to move a player between zones on one connection.
import type { Point } from '../tables/content.ts';

/** A player's unsaved state that must survive a handoff to another zone. */
export interface HandoffState {
  /** The client-visible ids of the player's items, in the order of the saved items. */
  readonly liveIds: readonly number[];
  /** The component fields that are handed off. */
  readonly fields: readonly unknown[];
  /** The client has not yet been told its new position. */
  readonly isTeleport: boolean;
  readonly move?: { readonly to: Point; readonly running: boolean };
  /** Where the client last saw each party member who is out of view. */
  readonly farMembers: readonly (readonly [id: number, at: Point])[];
}

/**
 * What a client currently knows about. A character's key is its id. An item's key is its negated id, and the value is
 * its owner's id. Everything else uses a `KnownKey`.
 */
export type KnownEntities = ReadonlyMap<number, number>;

export const KnownKey = {
  // These are above every character id.
  map: 0x7fff_fff0,
  self: 0x7fff_fff1,
  /** Its value is the party's id. */
  party: 0x7fff_fff2,
  trade: 0x7fff_fff3,
  /** Its value is the sum of their levels. */
  skills: 0x7fff_fff4,
  /** The client has reconnected, and waits to hear that it may go on. */
  resuming: 0x7fff_fff5,
  /** Below every item's key. That of an effect on the client's own character is this less its skill's TID. */
  effects: -0x4000_0000,
} as const;

/** A change to `KnownEntities` is three numbers: seat, key and value. This value removes the key. */
export const FORGOTTEN = -1;
export const KNOWN_CHANGE_FIELDS = 3;

/** R-ZONE-4 */
export const UNREACHABLE = 'That part of the world cannot be reached just now. Try again in a moment.';
