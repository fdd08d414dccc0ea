/** Times are deadlines in game milliseconds: nothing to count down, and nothing wraps. */
export interface Attack {
  /** A handle, or 0. */
  readonly target: Float64Array;
  /** Above 0, it only follows its target, this far off. */
  readonly followsAt: Float32Array;
  /** Outlives the attack, so that starting again never shortens the wait. */
  readonly readyAt: Float64Array;
  /** Where the target stood when the current approach was planned. */
  readonly aimX: Float32Array;
  readonly aimZ: Float32Array;
  readonly replanAt: Float64Array;
}

export function createAttack(capacity: number): Attack {
  return {
    target: new Float64Array(capacity),
    followsAt: new Float32Array(capacity),
    readyAt: new Float64Array(capacity),
    aimX: new Float32Array(capacity),
    aimZ: new Float32Array(capacity),
    replanAt: new Float64Array(capacity),
  };
}
