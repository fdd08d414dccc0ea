import { retire } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';

/** R-LOOT-9: retires the piles that nobody took. */
export const expiry: System = {
  name: 'expiry',
  run(world) {
    for (const pile of world.timers.expiry.takeDue(world.tick)) retire(world, pile);
  },
};
