// Who can be struck, and by whom.

import { Faction } from '../../components/monster.ts';
import { Presence } from '../../components/player.ts';
import { contains, extentOf, type Shape } from '../../src/base/shape.ts';
import {
  areEnemies,
  factionOf,
  hasState,
  isAlive,
  isMonster,
  isPlayer,
  obstaclesOf,
} from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { NO_TARGET, State } from '../../src/tables/effects.ts';

/** A living creature in play. A player who left in this tick is still on the grid, but is already saved for the last time. */
export function isPresent(world: World, creature: number): boolean {
  if (!isAlive(world, creature)) return false;
  return !isPlayer(world, creature) || world.components.Player.presence[creature] === Presence.inGame;
}

/** R-DEATH-5, R-GM-9 and R-STATUS-5 */
export function isStrikable(world: World, creature: number): boolean {
  return !hasState(world, creature, NO_TARGET) && isPresent(world, creature);
}

/** Not even a status or a script hurts it. */
export function isInvulnerable(world: World, creature: number): boolean {
  return hasState(world, creature, State.protected | State.invincible);
}

/** R-FIGHT-1 and R-FACTION-1 */
export function isPrey(world: World, attacker: number, target: number): boolean {
  const canBeFought =
    isPlayer(world, target) || (isMonster(world, target) && world.components.Monster.attackable[target] === 1);
  return canBeFought && areEnemies(world, attacker, target);
}

/** The attacker's enemies in the area who can be struck. A wall between one and the area's origin shelters it (R-SIGHT-2). */
export function enemiesIn(world: World, attacker: number, area: Shape): number[] {
  const { instance, x, z } = world.components.Position;
  const { players, nonPlayers } = world.aoi;
  const obstacles = obstaclesOf(world, attacker);
  const origin =
    (obstacles && !obstacles.hasSight(area.x, area.z, area.x, area.z) && obstacles.nearestOpen(area)) || area;
  const enemies: number[] = [];
  for (const layer of factionOf(world, attacker) === Faction.players ? [nonPlayers] : [players, nonPlayers]) {
    const count = layer.collect(area.x, area.z, instance[attacker], extentOf(area));
    for (let index = 0; index < count; index++) {
      const other = layer.found[index];
      if (!isPrey(world, attacker, other) || !isStrikable(world, other) || !contains(area, x[other], z[other]))
        continue;
      if (!obstacles || obstacles.hasSight(origin.x, origin.z, x[other], z[other])) enemies.push(other);
    }
  }
  return enemies;
}
