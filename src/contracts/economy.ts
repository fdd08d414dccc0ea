// What staff are shown of the economy. Times are Unix milliseconds.
import type { Cause } from './ledger.ts';

export const HOUR_MS = 3_600_000;
/** How long gold's hourly figures and transfers are kept. */
export const MAX_ECONOMY_DAYS = 90;
export const MAX_PLAY_DAYS = 7;
/** The length of each ranking. */
export const MAX_RANKED = 20;

/** `unrecorded` is gold that the ledger does not explain: from before its oldest entry, or from a gap. */
export type GoldCause = Cause | 'unrecorded';
export type GoldByCause = Partial<Record<GoldCause, number>>;

/** Gold is made when it comes to a character from anywhere but another character, and destroyed when it leaves so. */
export interface GoldFlows {
  readonly made: GoldByCause;
  readonly destroyed: GoldByCause;
}

export const sumOf = (gold: GoldByCause): number => Object.values(gold).reduce((sum, part) => sum + part, 0);
export const netOf = ({ made, destroyed }: GoldFlows): number => sumOf(made) - sumOf(destroyed);

export interface GoldPeriod extends GoldFlows {
  /** When it begins. */
  readonly at: number;
  /** The gold of all characters at its end. */
  readonly held: number;
}

export interface GoldReport extends GoldFlows {
  readonly held: number;
  readonly periodMs: number;
  /** Oldest first. The last is still running. */
  readonly periods: readonly GoldPeriod[];
}

/** It has no account name, which is not for moderators to see. */
export interface Holder {
  readonly id: number;
  /** Absent for a deleted character that the ledger has forgotten. */
  readonly name?: string;
}

/** A change of hands in which little came back. Values are in gold, with items at shop prices. */
export interface Transfer<Party> {
  /** As in its ledger entries. */
  readonly at: string;
  readonly cause: Cause;
  /** The id for `/undo_trade`. */
  readonly trade?: string;
  readonly from: Party;
  readonly to: Party;
  readonly given: number;
  readonly returned: number;
  /** The most valuable part of what was given. `item` is the stack's id, which gold does not have. */
  readonly largest: { readonly name: string; readonly count: number; readonly item?: string };
}

export interface PlayTime extends Holder {
  readonly minutes: number;
  /** The longest run of clock hours in which it was never online. */
  readonly longestBreakHours: number;
}

export interface EconomyViews {
  readonly economy: GoldReport;
  readonly richest: { readonly held: number; readonly rows: readonly (Holder & { readonly gold: number })[] };
  readonly transfers: { readonly rows: readonly Transfer<Holder>[] };
  /** `hours` is the part of the span in which anybody played. */
  readonly playtime: { readonly hours: number; readonly rows: readonly PlayTime[] };
}

/** Each view is named after its GM command. */
export type EconomyView = keyof EconomyViews;
export const ECONOMY_VIEWS: readonly EconomyView[] = ['economy', 'richest', 'transfers', 'playtime'];

export interface EconomyQuery<View extends EconomyView = EconomyView> {
  readonly view: View;
  readonly days: number;
}

export type EconomyAnswer<View extends EconomyView = EconomyView> = EconomyViews[View] & {
  /** The ledger is still being added up, as after an upgrade. */
  readonly isPartial: boolean;
};

export const PARTIAL_NOTE = 'The ledger is still being added up, so these figures are incomplete.';
