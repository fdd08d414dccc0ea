import type { HandoffState } from '../src/contracts/handoff.ts';
import { defineComponent, flag, object } from '../src/ecs/component.ts';
import type { Point } from '../src/tables/content.ts';

/** A player on its way to another zone. */
export const Handoff = defineComponent({
  /** Undefined for one who is walking. */
  to: object<Point | undefined>(),
  resurrects: flag(),
  /** Once it has left. */
  state: object<HandoffState | undefined>({ hidden: true }),
});
