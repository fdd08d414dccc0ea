import { isAlive, isMonster, retire } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { dismiss } from './monsters.ts';

/** Ends what has had its time: ground items that nobody took (R-LOOT-9), and monsters summoned for a while. */
export const expiry: System = {
  name: 'expiry',
  run(world) {
    const expired = world.components.Lifetime.expiryTimer.takeDue(world.tick);
    for (const entity of expired) {
      if (!isMonster(world, entity)) retire(world, entity);
      else if (isAlive(world, entity)) dismiss(world, entity);
    }
    return expired.length;
  },
};
