// Requests from gateways and zones to the realm, and the replies.

import type { CharacterSheet, CharacterState, Looks, OpaqueLooks } from './characters.ts';
import type { HandoffState } from './handoff.ts';
import type { LedgerEntry } from './ledger.ts';
import type { StoredItem } from './schemas/characters.ts';
import type { Route } from './schemas/zone.ts';
import type { SocialReport } from './social.ts';

export type { Route };

/** A signed-in account and the credentials used. It is valid until the password changes or the session is ended. */
export interface Principal {
  readonly account: string;
  /** A hash of the password's hash. */
  readonly passwordMark: string;
  /** The key of the web session that it came from, if any. */
  readonly session?: string;
}

/** Why a sign-in is no longer valid. */
export type Revocation = 'banned' | 'signed-out';

/** Whom a client that reconnects says it was playing. */
export interface Resumption {
  readonly id: number;
  readonly account: string;
}

export interface RosterEntry {
  readonly slot: number;
  readonly sheet: CharacterSheet;
  readonly opaqueLooks?: OpaqueLooks;
  readonly worn?: readonly StoredItem[];
}

export type Outcome<Success, Reason extends string> =
  | ({ readonly ok: true } & Success)
  /** `notice` is a text for the player, where a GM has given one. */
  | { readonly ok: false; readonly reason: Reason; readonly notice?: string };

export interface MaintenanceRefusal {
  readonly ok: false;
  readonly reason: 'maintenance';
  readonly notice: string;
}

/** Why the shard takes nobody, or only GMs, just now. */
type Unavailable = 'not-saving' | 'maintenance';

/** Each method takes one plain-data request and resolves to one plain-data answer. */
export interface LobbyRequests {
  signIn(request: {
    account: string;
    password: string;
    address: string;
    connection: number;
  }): Promise<
    Outcome<{ principal: Principal }, 'wrong-credentials' | 'banned' | 'throttled' | 'cancelled' | Unavailable>
  >;
  /** Signs in with a launcher's token, which can be reused. */
  signInByToken(request: {
    token: string;
    address: string;
  }): Promise<Outcome<{ principal: Principal }, 'bad-token' | 'maintenance'>>;
  /** With a single-use key from `WebRequests.issueKey`. */
  signInByKey(request: { key: number; address: string }): Promise<Outcome<{ principal: Principal }, 'bad-key'>>;
  /** Returns one result for each principal, in order. */
  findRevocations(request: { principals: readonly Principal[] }): Promise<(Revocation | undefined)[]>;
  /** Drops the connection's sign-in if it is still waiting to be hashed. */
  cancelSignIn(request: { connection: number }): Promise<void>;
  listCharacters(request: { account: string }): Promise<readonly RosterEntry[]>;
  listModels(): Promise<readonly CharacterSheet[]>;
  createCharacter(
    request: Principal & {
      name: string;
      looks: Looks;
      opaqueLooks?: OpaqueLooks;
    },
  ): Promise<
    Outcome<
      RosterEntry & { count: number },
      'bad-name' | 'name-taken' | 'throttled' | 'no-free-slot' | 'not-playable' | Revocation | Unavailable
    >
  >;
  /** With `account`, names that this account may not use because they are reserved also count as taken. */
  isNameFree(request: { account?: string; name: string }): Promise<boolean>;
  /** A character that is in the world is disconnected first. */
  renameCharacter(
    request: Principal & {
      name: string;
      newName: string;
    },
  ): Promise<Outcome<object, 'unknown-character' | 'bad-name' | 'name-taken' | 'throttled' | Revocation | Unavailable>>;
  deleteCharacter(
    request: Principal & {
      name: string;
    },
  ): Promise<Outcome<object, 'unknown-character' | 'guild-master' | Revocation | Unavailable>>;
  issueTicket(
    request: Principal & {
      name: string;
    },
  ): Promise<
    Outcome<{ key: number; id: number; tid: number; name: string }, 'unknown-character' | Revocation | Unavailable>
  >;
  /** On success, the zone has been sent the admission, or this connection has taken over the character in the world. */
  redeemTicket(request: {
    name: string;
    key: number;
    /** With it, `key` is the reconnect key that the client was given, and no ticket. */
    resumes?: Resumption;
    route: Route;
    address: string;
  }): Promise<
    Outcome<
      { principal: Principal; id: number },
      'bad-ticket' | 'throttled' | Revocation | 'shutting-down' | Unavailable
    >
  >;
  /** A single-use key for a player on its way back to the character screen. It does not replace the password. */
  issueReturnKey(request: { account: string }): Promise<{ key: number }>;
  redeemReturnKey(request: { account: string; key: number }): Promise<Outcome<object, 'bad-key'>>;
}

export interface Save {
  readonly id: number;
  /** The epoch of the character's admission. */
  readonly epoch: number;
  readonly state: CharacterState;
  /** The character has left the zone, and this is its last save. */
  readonly released: boolean;
  /** Present if the character has left for another zone. */
  readonly handoff?: HandoffState;
}

/** What a script's system or resource has saved. */
export type SavedState = readonly [key: string, json: string];

/** Every character changed since the last accepted checkpoint, as of one tick. */
export interface Checkpoint {
  readonly zoneEpoch: number;
  readonly number: number;
  readonly saves: readonly Save[];
  /** The ledger entries since the last accepted checkpoint, in order. */
  readonly entries: readonly LedgerEntry[];
  /** Those that have changed. */
  readonly states?: readonly SavedState[];
}

export type CheckpointAnswer =
  | { readonly status: 'saved' }
  /** Nothing was written, because the saves of the `stale` characters have outdated epochs. */
  | { readonly status: 'refused'; readonly stale: readonly number[] }
  | { readonly status: 'failed'; readonly cause: string };

export interface ZoneRequests {
  checkpoint(request: Checkpoint): Promise<CheckpointAnswer>;
  /** A line that a player typed, from its `/` on. The answer is the lines to show that player. */
  playerCommand(request: { playerId: number; line: string }): Promise<readonly string[]>;
  /** Results come back as `news` orders, which carry notifications. */
  social(request: { playerId: number; report: SocialReport }): void;
}
