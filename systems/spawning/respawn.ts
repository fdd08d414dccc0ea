import { Faction } from '../../components/monster.ts';
import { endLife, instanceOf } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { cancelTelegraphs } from '../combat/telegraphs.ts';
import { openPlaceNear, standAt } from '../movement/motion.ts';
import { refill } from '../stats/stats.ts';
import { homeOf, setHome } from './homes.ts';
import { awaitRespawn, clearEffects, dismiss, isSummoned } from './monsters.ts';

/** R-DEATH-2. The entity is kept and only hidden, which costs far less than removing it and adding another. */
export const respawn: System = {
  name: 'respawn',
  run(world) {
    const { corpseTimer, respawnTimer } = world.components.Monster;
    for (const monster of corpseTimer.takeDue(world.tick)) {
      if (isSummoned(world, monster)) {
        dismiss(world, monster);
      } else {
        cancelTelegraphs(world, monster);
        world.aoi.toHide.push(monster);
        awaitRespawn(world, monster);
      }
    }
    const reviving = respawnTimer.takeDue(world.tick);
    for (const monster of reviving) revive(world, monster);
    return reviving.length;
  },
};

function revive(world: World, monster: number): void {
  const { Attack, Casting, Monster, Motion } = world.components;
  const { effects } = Monster;
  // Undo what scripts did at or after its death: summons, a moved home and a new faction.
  clearEffects(world, monster);
  if (effects[monster]?.spawnHome) setHome(world, monster, effects[monster].spawnHome);
  effects[monster] = undefined;
  Monster.faction[monster] = Monster.template[monster].faction ?? Faction.monsters;

  // The corpse's handle must not name the next life.
  endLife(world, monster);
  for (const store of [Attack, Casting, Motion]) world.registry.reset(store, monster);
  const home = homeOf(world, monster);
  // A door may have closed on it.
  standAt(world, monster, openPlaceNear(world, home, instanceOf(world, monster)) ?? home);
  refill(world, monster);
  world.aoi.toShow.push(monster);
  world.bus.emit({ kind: 'respawned', monster });
}
