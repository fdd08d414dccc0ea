import { isPlayer, NOBODY } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { effectsOf } from '../spawning/monsters.ts';
import { dropLoot } from './ground-items.ts';
import { rollLoot } from './loot-roll.ts';
import { claimLoot } from './sharing.ts';

/** One roll for each dead monster that pays, and whatever scripts have added. */
export const loot: System = {
  name: 'loot',
  run(world) {
    const { Monster, Stats } = world.components;
    for (const death of world.bus.of('killed')) {
      const { victim, earner } = death;
      if (isPlayer(world, victim)) continue;
      const rolled =
        Monster.rewards[victim] && earner !== NOBODY
          ? rollLoot(world.content, Monster.template[victim], Stats.level[earner], world.rates, world.random)
          : [];
      const stacks = [...rolled, ...(Monster.effects[victim]?.loot ?? [])];
      const isScripted = Monster.behaviours[victim] > 0 || Monster.effects[victim] !== undefined;
      if (stacks.length === 0 && !isScripted) continue;
      const claim = claimLoot(world, death);
      if (isScripted) effectsOf(world, victim).claim = claim;
      dropLoot(world, victim, stacks, claim);
    }
    return world.bus.of('killed').length;
  },
};
