import { objectColumn } from './object-column.ts';

export interface ThreatEntry {
  /** A handle. */
  readonly attacker: number;
  damage: number;
  lastHitAt: number;
}

/** The `respawnMs` of a summoned monster, which leaves the world with its corpse. */
export const NEVER = Number.POSITIVE_INFINITY;

/** Any creature but a player or an NPC, ambient ones included. It respawns in place, as the same entity. */
export interface Monster {
  readonly homeX: Float32Array;
  readonly homeY: Float32Array;
  readonly homeZ: Float32Array;
  readonly heading: Int16Array;
  readonly attackable: Uint8Array;
  readonly respawnMs: Float64Array;
  /** Earliest attacker first; undefined while it remembers nobody. */
  readonly threat: (ThreatEntry[] | undefined)[];
}

export function createMonster(capacity: number): Monster {
  return {
    homeX: new Float32Array(capacity),
    homeY: new Float32Array(capacity),
    homeZ: new Float32Array(capacity),
    heading: new Int16Array(capacity),
    attackable: new Uint8Array(capacity),
    respawnMs: new Float64Array(capacity),
    threat: objectColumn(capacity),
  };
}
