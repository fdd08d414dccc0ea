/** What limits a player's talk. The two `…FullAt` are token buckets. */
export interface Chatter {
  readonly mutedUntil: Float64Array;
  readonly blocksWhispers: Uint8Array;
  readonly linesFullAt: Float64Array;
  readonly addOnsFullAt: Float64Array;
}

export function createChatter(capacity: number): Chatter {
  return {
    mutedUntil: new Float64Array(capacity),
    blocksWhispers: new Uint8Array(capacity),
    linesFullAt: new Float64Array(capacity),
    addOnsFullAt: new Float64Array(capacity),
  };
}
