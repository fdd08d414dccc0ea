import { defineComponent, denseSet, f32, f64, flag } from '../src/ecs/component.ts';

/** A move in a straight line. It applies only while the entity is in `movers`. */
export const Motion = defineComponent({
  movers: denseSet(),
  fromX: f32(),
  fromY: f32(),
  fromZ: f32(),
  /** Stays after the move, as the previous destination. */
  toX: f32(),
  toY: f32(),
  toZ: f32(),
  length: f64(),
  /** Position is worked out from this and the two ends, so rounding errors never add up. */
  covered: f64(),
  running: flag(),
  /** The movers for whom this is one leg of a path, and where that ends. One whose search is waiting has a leg of no length. */
  onPath: denseSet(),
  goalX: f32(),
  goalY: f32(),
  goalZ: f32(),
  /** All ground ever covered, for the allowance of R-MOVE-7. */
  odometer: f64(),
});
