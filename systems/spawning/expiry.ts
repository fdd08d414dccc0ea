import { isAlive, isMonster, retire } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { endSpentStatuses } from '../stats/statuses.ts';
import { dismiss } from './monsters.ts';

/** Ends what has had its time: ground items that nobody took (R-LOOT-9), monsters summoned for a while, and statuses. */
export const expiry: System = {
  name: 'expiry',
  run(world) {
    const expired = world.components.Lifetime.expiryTimer.takeDue(world.tick);
    for (const entity of expired) {
      if (!isMonster(world, entity)) retire(world, entity);
      else if (isAlive(world, entity)) dismiss(world, entity);
    }
    for (const creature of world.components.Statuses.endTimer.takeDue(world.tick)) endSpentStatuses(world, creature);
    return expired.length;
  },
};
