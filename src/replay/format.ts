// Recording format 1, which docs/replay.md describes. Every later version must read it.

import type { Infer } from '../contracts/schemas/common.ts';
import type { ScriptChange } from '../contracts/scripts.ts';
import type { RecordedCommand } from '../engine/commands.ts';
import type { opening } from './notes.ts';

export const FORMAT = 1;
export const SIGNATURE = 'aushard recording ';

/** A block's length, the complement of that, and the checksum of what follows. */
export const BLOCK_HEADER_BYTES = 12;

export const EntryType = { note: 1, packet: 2, tick: 3 } as const;

export type Opening = Infer<typeof opening>;

/** An entry that is stored as JSON. */
export type Note =
  | Opening
  | RecordedCommand
  | { readonly kind: 'scripts'; readonly changes: readonly ScriptChange[] }
  /** A `TableChange` by `v8.serialize`, in base64, as rows hold what JSON cannot. Only its own simulation version can use it. */
  | { readonly kind: 'tables'; readonly change: string }
  /** Recorded after the entry of the tick in which the script timed out. */
  | { readonly kind: 'scriptTimedOut'; readonly name: string; readonly actionsDone?: number }
  | { readonly kind: 'end'; readonly stateHash: string };

export type Entry =
  | Note
  | { readonly kind: 'packet'; readonly playerId: number; readonly bytes: Uint8Array }
  /** Starts a tick. `spotCheck` is a quick hash of the world, to detect divergence. */
  | { readonly kind: 'tick'; readonly spotCheck: number };

/** FNV-1a */
export function checksumOf(bytes: Uint8Array): number {
  let sum = 0x811c_9dc5;
  for (let at = 0; at < bytes.length; at++) sum = Math.imul(sum ^ bytes[at], 0x0100_0193);
  return sum >>> 0;
}
