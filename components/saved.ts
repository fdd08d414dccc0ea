import { defineComponent, denseSet, timer } from '../src/ecs/component.ts';

/** Checkpoints save this entity. */
export const Saved = defineComponent({
  /** Those for the next checkpoint. Hidden, because when that is due depends on the disk. */
  unsaved: denseSet({ hidden: true }),
  positionTimer: timer(),
});
