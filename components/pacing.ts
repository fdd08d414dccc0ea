/** Token buckets for what a player can repeat at others' expense. */
export interface Pacing {
  /** Moves that onlookers are told of. */
  readonly movesFullAt: Float64Array;
  /** All else that they are shown: emotes, changes of gear or target, and trades begun. */
  readonly displaysFullAt: Float64Array;
  readonly ledgerFullAt: Float64Array;
}

export function createPacing(capacity: number): Pacing {
  return {
    movesFullAt: new Float64Array(capacity),
    displaysFullAt: new Float64Array(capacity),
    ledgerFullAt: new Float64Array(capacity),
  };
}
