import { distanceTo, isPlayer } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { teleport } from '../movement/motion.ts';
import { homeOf } from '../spawning/homes.ts';
import { evade } from './threat.ts';

const LEASH = 10_000;

/** R-AI-6. Only attackers are checked, so that a script can march a monster as far as it likes. */
export const leash: System = {
  name: 'leash',
  run(world) {
    const { homeX, homeZ } = world.components.Monster;
    const { attackers } = world.components.Attack;
    for (let index = attackers.size - 1; index >= 0; index--) {
      const monster = attackers.members[index];
      if (isPlayer(world, monster) || distanceTo(world, monster, homeX[monster], homeZ[monster]) <= LEASH) continue;
      evade(world, monster);
      teleport(world, monster, homeOf(world, monster));
    }
    return attackers.size;
  },
};
