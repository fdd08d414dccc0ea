import { isAlive, isMonster, retire } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import { refreshMonsterStats } from './actions/boosts.ts';
import { dismiss } from './actions/monsters.ts';

/** Ends what has had its time: piles that nobody took (R-LOOT-9), monsters summoned for a while, and boosts. */
export const expiry: System = {
  name: 'expiry',
  run(world) {
    const expired = world.timers.expiry.takeDue(world.tick);
    for (const entity of expired) {
      if (!isMonster(world, entity)) retire(world, entity);
      else if (isAlive(world, entity)) dismiss(world, entity);
    }
    for (const monster of world.timers.boost.takeDue(world.tick)) refreshMonsterStats(world, monster);
    return expired.length;
  },
};
