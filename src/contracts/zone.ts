// What the realm and gateways say to a zone.

import type { HandoffState } from './handoff.ts';
import type { Infer } from './schemas/common.ts';
import type { admission } from './schemas/zone.ts';
import type { ScriptChange } from './scripts.ts';

export interface Admission extends Infer<typeof admission> {
  /** Present if the player comes from another zone, so its client is already in the world. */
  readonly handoff?: HandoffState;
  /** The client is already in the world, but its zone was lost, so its view must be rebuilt. */
  readonly isResumed?: boolean;
}

export type ZoneMessage =
  | { readonly kind: 'admit'; readonly admission: Admission }
  /** The player's gateway is down, which counts as a dropped connection. */
  | { readonly kind: 'drop'; readonly id: number }
  /** With `staysInFight` only the connection goes at once, and a player in combat stays as linkdead. */
  | { readonly kind: 'evict'; readonly id: number; readonly reason: string; readonly staysInFight?: boolean }
  /** One decrypted packet from a player. */
  | { readonly kind: 'packet'; readonly seat: number; readonly bytes: Uint8Array }
  | { readonly kind: 'scripts'; readonly changes: readonly ScriptChange[] }
  /** `isDropped`: the connection failed, and the server did not choose to close it. */
  | { readonly kind: 'hangUp'; readonly seat: number; readonly isDropped?: boolean };
