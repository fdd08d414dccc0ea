// What the realm and gateways say to a zone.
import type { CharacterProfile, CharacterState } from './characters.ts';
import type { HandoffState } from './handoff.ts';
import type { Route } from './realm.ts';
import type { ScriptChange } from './scripts.ts';
import type { SocialState } from './social.ts';

export interface Admission {
  readonly profile: CharacterProfile;
  readonly state: CharacterState;
  /** Higher than that of any earlier admission of this character. */
  readonly epoch: number;
  readonly gmLevel: number;
  /** The remaining mute time; 0 if not muted. */
  readonly mutedMs: number;
  readonly ties?: SocialState;
  readonly route: Route;
  /** Present if the player comes from another zone, so its client is already in the world. */
  readonly handoff?: HandoffState;
  /** The client is already in the world, but its zone was lost, so its view must be rebuilt. */
  readonly isResumed?: boolean;
}

export type ZoneMessage =
  | { readonly kind: 'admit'; readonly admission: Admission }
  /** With `staysInFight` only the connection goes at once, and a player in combat stays as linkdead. */
  | { readonly kind: 'evict'; readonly id: number; readonly reason: string; readonly staysInFight?: boolean }
  /** One decrypted packet from a player. */
  | { readonly kind: 'packet'; readonly seat: number; readonly bytes: Uint8Array }
  | { readonly kind: 'scripts'; readonly changes: readonly ScriptChange[] }
  | { readonly kind: 'hangUp'; readonly seat: number };
