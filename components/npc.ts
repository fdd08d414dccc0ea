import type { NpcPlacement } from '../src/tables/content.ts';
import { objectColumn } from './object-column.ts';

/** Never moves or fights. */
export interface Npc {
  readonly placement: NpcPlacement[];
}

export function createNpc(capacity: number): Npc {
  return {
    placement: objectColumn(capacity),
  };
}
