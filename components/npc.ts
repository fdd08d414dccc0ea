import type { NpcPlacement } from '../src/tables/content.ts';
import { objectColumn } from './object-column.ts';

/** Never moves or fights. */
export interface Npc {
  readonly placement: NpcPlacement[];
  /** Its shop's entries have the item ids from this one up. */
  readonly firstEntryId: Int32Array;
}

export function createNpc(capacity: number): Npc {
  return {
    placement: objectColumn(capacity),
    firstEntryId: new Int32Array(capacity),
  };
}
