/** 32-bit, as on the wire, so that server and client agree on every distance. */
export interface Position {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly z: Float32Array;
}

export function createPosition(capacity: number): Position {
  return {
    x: new Float32Array(capacity),
    y: new Float32Array(capacity),
    z: new Float32Array(capacity),
  };
}

/** A straight trip. It means something only while the entity is in `world.movers`. */
export interface Motion {
  readonly fromX: Float32Array;
  readonly fromY: Float32Array;
  readonly fromZ: Float32Array;
  /** Stays after the trip, as the previous destination. */
  readonly toX: Float32Array;
  readonly toY: Float32Array;
  readonly toZ: Float32Array;
  readonly length: Float64Array;
  /** Position is worked out from this and the two ends, so rounding never adds up. */
  readonly covered: Float64Array;
  readonly running: Uint8Array;
  /** All ground ever covered, for the allowance of R-MOVE-7. */
  readonly odometer: Float64Array;
}

export function createMotion(capacity: number): Motion {
  return {
    fromX: new Float32Array(capacity),
    fromY: new Float32Array(capacity),
    fromZ: new Float32Array(capacity),
    toX: new Float32Array(capacity),
    toY: new Float32Array(capacity),
    toZ: new Float32Array(capacity),
    length: new Float64Array(capacity),
    covered: new Float64Array(capacity),
    running: new Uint8Array(capacity),
    odometer: new Float64Array(capacity),
  };
}
