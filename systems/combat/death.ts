import { isAlive, isPlayer } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { System } from '../../src/engine/schedule.ts';
import { forgetEveryone } from '../ai/threat.ts';
import { clearStatuses } from '../statuses/statuses.ts';

const CORPSE_MS = 20_000;

/** R-DEATH-1 and R-DEATH-3. A dead player lies there until it asks to resurrect. */
export const death: System = {
  name: 'death',
  run(world) {
    for (const { victim } of world.bus.of('killed')) {
      // It was killed and then resurrected by this tick's commands.
      if (isAlive(world, victim)) continue;
      world.events.toAll(victim, Plain.died);
      clearStatuses(world, victim);
      if (isPlayer(world, victim)) continue;
      forgetEveryone(world, victim);
      world.components.Monster.corpseTimer.set(victim, world.now + CORPSE_MS);
      world.counts.kills++;
    }
    return world.bus.of('killed').length;
  },
};
