import { markUnsaved } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';

/** A second under R-MOVE-6's minute, which leaves time for the checkpoint. */
export const POSITION_SAVE_MS = 59_000;

/** Moving does not put a player in the next checkpoint, or every checkpoint would hold nearly everyone. This does. */
export const positionSave: System = {
  name: 'position-save',
  run(world) {
    const due = world.components.Saved.positionTimer.takeDue(world.tick);
    for (const player of due) {
      world.components.Saved.positionTimer.repeat(player, POSITION_SAVE_MS);
      markUnsaved(world, player);
    }
    return due.length;
  },
};
