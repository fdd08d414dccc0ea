import { defineComponent, denseSet, f32, handle, time } from '../src/ecs/component.ts';

export const Attack = defineComponent({
  /** Those with a target. */
  attackers: denseSet(),
  target: handle(),
  /** Above 0, it only follows its target, at this distance. */
  followsAt: f32(),
  /** Outlives the attack, so that starting again never shortens the wait. */
  readyAt: time({ initial: Number.NEGATIVE_INFINITY, saved: 'attack' }),
  /** Until then it casts or winds up, and neither closes in nor swings. */
  busyUntil: time(),
  /** Where the target stood when the current approach was planned. */
  aimX: f32(),
  aimZ: f32(),
  replanAt: time(),
});
