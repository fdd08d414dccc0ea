import { isAlive } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { isBeyondBorder, requestHandoff } from '../handoff/handoff.ts';
import { teleport } from '../movement/motion.ts';
import { villageOfPlayer } from '../spawning/homes.ts';
import { refill } from '../stats/stats.ts';
import { addStatus } from '../stats/statuses.ts';

const INVINCIBLE_MS = 10_000;

/** R-DEATH-4 and R-DEATH-5. */
export function requestResurrection(world: World, player: number): void {
  if (isAlive(world, player)) return;
  const village = villageOfPlayer(world, player);
  if (isBeyondBorder(world, village.x, village.z))
    return requestHandoff(world, player, { to: village, resurrects: true });
  raise(world, player);
  teleport(world, player, village);
}

export function protectResurrected(world: World, player: number): void {
  addStatus(world, player, { source: 'resurrection', until: world.now + INVINCIBLE_MS, isInvincible: true });
}

export function raise(world: World, player: number): void {
  refill(world, player);
  protectResurrected(world, player);
  world.events.toAll(player, Plain.resurrected);
}
