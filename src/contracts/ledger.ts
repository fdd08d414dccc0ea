// The record of what happens to gold and items.
import type { CharacterProfile, CharacterState } from './characters.ts';

/** The `characterId` of a `gap` entry. */
export const NO_CHARACTER = 0;

/** The `tid` of experience. Only what quests and scripts give or take is entered. */
export const EXP_TID = -1;

export type Cause =
  | 'starting-kit'
  | 'looted'
  /** Gold that a player had dropped. */
  | 'picked-up'
  | 'dropped'
  | 'bought'
  | 'sold'
  /** Paid for a skill. */
  | 'trained'
  /** Paid at a portal. `other` is the destination. */
  | 'fare'
  /** With another player. */
  | 'traded'
  /** A GM has reversed the trade. */
  | 'undone'
  | 'used'
  | 'destroyed'
  | 'split'
  | 'merged'
  | 'gm'
  /** `other` is the name of the quest, the title or the script. */
  | 'quest'
  | 'title'
  | 'script'
  | 'character-deleted'
  /** From a backup, or after a deletion. `other` is the GM's account. */
  | 'restored'
  /** `other` is the old name. No gold or item changes, so a history shows a former name instead of an entry. */
  | 'renamed'
  /** Marks lost entries: `change` is how many were dropped while saving failed. */
  | 'gap';

export interface LedgerReason {
  readonly cause: Cause;
  /** The name of the merchant, of the GM's account or of the other character, or the id of the other stack. */
  readonly other?: string;
  /** The other character's id. The entry appears in that character's history too. */
  readonly otherId?: number;
  /** Set when a character is deleted, because nothing else will record its account. */
  readonly account?: string;
  /** The id of the trade that this entry is a part of, or undoes. */
  readonly trade?: string;
}

export const isTradeId = (text: string): boolean => /^T\d{1,16}-\d{1,16}$/.test(text);

/** One change to a character's gold, or to one of its stacks. */
export interface LedgerChange extends LedgerReason {
  readonly characterId: number;
  readonly character: string;
  readonly tid: number;
  /** The stack's stored id. Absent for gold. */
  readonly item?: string;
  /** Negative for a loss. */
  readonly change: number;
  /** The gold balance or stack size after the change. */
  readonly left: number;
}

export interface LedgerEntry extends LedgerChange {
  /** An ISO time. */
  readonly at: string;
  /** The item's name at the time. */
  readonly name: string;
  /** On the first entry of a deletion, for `/undelete`. Histories leave it out. */
  readonly deleted?: StoredCharacter;
}

export interface StoredCharacter {
  readonly profile: CharacterProfile;
  readonly state: CharacterState;
}

/** A character, living or deleted, as far as the store and the ledger still know it. */
export interface CharacterRecord {
  readonly id: number;
  /** The current name, or the last one if the character is deleted. */
  readonly name: string;
  /** Absent if it was deleted from a store of format 1 or 2. */
  readonly account?: string;
  /** Newest first. */
  readonly formerNames: readonly string[];
  /** An ISO time. */
  readonly deletedAt?: string;
}

/** Where a character's name is wanted, `#12` stands for the character with that id. */
export const referenceTo = (characterId: number): string => `#${characterId}`;
export const characterIdIn = (text: string): number | undefined =>
  /^#\d{1,10}$/.test(text) ? Number(text.slice(1)) : undefined;

export interface HistoryQuery {
  /** A character (by name, former name or `#id`) or an item stack (by id). */
  readonly of: { readonly character: string } | { readonly item: string };
  /** A TID, or part of an item's name. */
  readonly search?: string;
  /** Paging cursor: the `older` of the previous page. */
  readonly before?: number;
}

export interface HistoryPage {
  /** Absent in an item stack's history. */
  readonly character?: CharacterRecord;
  /** Other characters that have had the requested name, latest first. */
  readonly namesakes?: readonly CharacterRecord[];
  /** Newest first. */
  readonly entries: readonly LedgerEntry[];
  /** Cursor for the next page. Absent on the last. */
  readonly older?: number;
  /** The time of the ledger's oldest entry, about anyone. Absent if it is empty. */
  readonly beginsAt?: string;
  /** When the latest gap ended, if the ledger has one. Any history may lack entries from just before it. */
  readonly gapAt?: string;
}
