import { isPlayer, positionOf } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import { dropPile } from './actions/drops.ts';
import { rollLoot } from './formulas/loot-roll.ts';
import { scatter } from './formulas/scatter.ts';

const SCATTER = 150;

/** R-LOOT-8: one roll for each dead monster, laid around its corpse for the killer. */
export const loot: System = {
  name: 'loot',
  run(world) {
    const { Identity, Stats } = world.components;
    for (const { victim, killer } of world.deaths) {
      const template = world.content.characters.get(Identity.tid[victim]);
      if (!template || isPlayer(world, victim)) continue;
      const corpse = positionOf(world, victim);
      for (const pile of rollLoot(world.content, template, Stats.level[killer], world.rates, world.random)) {
        dropPile(world, pile, scatter(world.random, corpse, SCATTER), Identity.id[killer]);
      }
    }
  },
};
