import { setPosition } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import { homeOf, readyCreature, refill } from './actions/creatures.ts';
import { dismiss, isSummoned } from './actions/monsters.ts';

/** R-DEATH-2. The entity is kept and only hidden, which costs far less than removing it and adding another. */
export const respawn: System = {
  name: 'respawn',
  run(world) {
    const { timers, views } = world;
    for (const monster of timers.corpse.takeDue(world.tick)) {
      if (isSummoned(world, monster)) {
        dismiss(world, monster);
        continue;
      }
      views.toHide.push(monster);
      timers.respawn.set(monster, world.now + world.components.Monster.respawnMs[monster]);
    }
    for (const monster of timers.respawn.takeDue(world.tick)) {
      setPosition(world, monster, homeOf(world, monster));
      refill(world, monster);
      readyCreature(world, monster);
      views.toShow.push(monster);
    }
  },
};
