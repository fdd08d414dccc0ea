import { defineComponent, i32, u32 } from '../src/ecs/component.ts';

/** What every entity has. */
export const Identity = defineComponent({
  /** The id that clients know it by (R-WORLD-3). Never an entity id, which is reused at once. */
  id: i32(),
  tid: i32(),
  /** Rises when a life ends, which makes every handle to it stale. */
  generation: u32({ survivesReuse: true }),
});
