import { defineComponent, time } from '../src/ecs/component.ts';

/** A player whose connection has gone in a fight (R-CHAR-10). */
export const Linkdead = defineComponent({
  since: time(),
  lastHuntedAt: time({ initial: Number.NEGATIVE_INFINITY }),
});
