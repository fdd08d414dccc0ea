import { isPlayer } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import { dropLoot } from './actions/drops.ts';
import { rollLoot } from './formulas/loot-roll.ts';

/** One roll for each dead monster, and whatever scripts have added. */
export const loot: System = {
  name: 'loot',
  run(world) {
    const { Identity, Monster, Stats } = world.components;
    for (const { victim, killer } of world.deaths) {
      if (isPlayer(world, victim)) continue;
      const rolled = rollLoot(world.content, Monster.template[victim], Stats.level[killer], world.rates, world.random);
      dropLoot(world, victim, [...rolled, ...(Monster.effects[victim]?.loot ?? [])], Identity.id[killer]);
    }
    return world.deaths.length;
  },
};
