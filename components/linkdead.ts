import type { KnownEntities } from '../src/contracts/handoff.ts';
import { defineComponent, object, time } from '../src/ecs/component.ts';

/** A player whose connection has gone in a fight (R-CHAR-10), or whose client may come back (R-RECONNECT-1). */
export const Linkdead = defineComponent({
  since: time(),
  waitsUntil: time(),
  /** What its client had been sent. */
  known: object<KnownEntities | undefined>({ hidden: true }),
  lastHuntedAt: time({ initial: Number.NEGATIVE_INFINITY }),
});
