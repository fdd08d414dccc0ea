import { areEnemies, findEntity, isAlive, NOBODY, nameOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { tell } from '../chat/speech.ts';
import { noteViolation } from '../session/violations.ts';
import { startAttack } from './attacks.ts';

/** R-FIGHT-1. A target out of sight is refused too, as the attack would end at once (R-FIGHT-2). */
export function requestAttack(world: World, player: number, targetId: number): void {
  const target = findEntity(world, targetId, 'Monster');
  const isFair =
    target !== NOBODY && world.components.Monster.attackable[target] && world.aoi.nonPlayers.seen.has(player, target);
  if (!isFair) noteViolation(world, player, 'refused');
  else if (!areEnemies(world, player, target)) tell(world, player, `${nameOf(world, target)} is on your side.`);
  else if (isAlive(world, player) && isAlive(world, target)) startAttack(world, player, target);
}
