export const Kind = { player: 1, monster: 2, npc: 3, drop: 4 } as const;

/** What every entity has. */
export interface Identity {
  readonly kind: Uint8Array;
  /** The id that clients know it by (R-WORLD-3). Never an entity id, which is reused at once. */
  readonly id: Int32Array;
  readonly tid: Int32Array;
  /** Rises when a life ends, which makes every handle to it stale. */
  readonly generation: Uint32Array;
}

export function createIdentity(capacity: number): Identity {
  return {
    kind: new Uint8Array(capacity),
    id: new Int32Array(capacity),
    tid: new Int32Array(capacity),
    generation: new Uint32Array(capacity),
  };
}
