// The record of what happens to gold and items.

/** The `characterId` of a gap. */
export const NO_CHARACTER = 0;

export type Cause =
  | 'starting-kit'
  | 'looted'
  /** Gold that a player had dropped. */
  | 'picked-up'
  | 'dropped'
  | 'bought'
  | 'sold'
  /** With another player. */
  | 'traded'
  | 'used'
  | 'destroyed'
  | 'split'
  | 'merged'
  | 'gm'
  | 'character-deleted'
  /** It stands for `change` entries that were lost while saving failed. */
  | 'gap';

export interface Why {
  readonly cause: Cause;
  /** The name of the merchant, of the GM's account or of the other character, or the id of the other stack. */
  readonly other?: string;
  /** The other character, in whose history the entry is too. */
  readonly otherId?: number;
}

/** One change to a character's gold, or to one of its stacks. */
export interface Dealing extends Why {
  readonly characterId: number;
  readonly character: string;
  readonly tid: number;
  /** The stack's stored id. Absent for gold. */
  readonly item?: string;
  /** Negative for a loss. */
  readonly change: number;
  /** The gold or the stack afterwards. */
  readonly left: number;
}

export interface LedgerEntry extends Dealing {
  /** An ISO time. */
  readonly at: string;
  /** The item's name at the time. */
  readonly name: string;
}

export interface HistoryQuery {
  /** A character's name, or a stack's id. */
  readonly of: { readonly character: string } | { readonly item: string };
  /** A TID, or part of an item's name. */
  readonly search?: string;
  /** The `older` of an earlier answer. */
  readonly before?: number;
}

export interface HistoryPage {
  /** Newest first. */
  readonly entries: readonly LedgerEntry[];
  /** Where to go on from. Absent at the end. */
  readonly older?: number;
  /** The time of the ledger's oldest entry, about anyone. Absent if it is empty. */
  readonly beginsAt?: string;
  /** When the latest gap ended, if the ledger has one. Any history may lack entries from just before it. */
  readonly gapAt?: string;
}
