import { OPEN_WORLD } from '../../components/position.ts';
import { isAlive } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { State } from '../../src/tables/effects.ts';
import { isBeyondBorder, requestHandoff } from '../handoff/handoff.ts';
import { teleport } from '../movement/motion.ts';
import { villageOfPlayer } from '../spawning/homes.ts';
import { refill } from '../stats/stats.ts';
import { addStatus, clearStatuses } from '../statuses/statuses.ts';

const PROTECTION = { effect: { key: 'resurrection', states: State.protected }, forMs: 10_000 };

/** R-DEATH-4 and R-DEATH-5. */
export function requestResurrection(world: World, player: number): void {
  if (isAlive(world, player)) return;
  const village = villageOfPlayer(world, player);
  if (isBeyondBorder(world, village.x, village.z))
    return requestHandoff(world, player, { to: village, resurrects: true });
  raise(world, player);
  teleport(world, player, village, OPEN_WORLD);
}

export function protectResurrected(world: World, player: number): void {
  addStatus(world, player, PROTECTION);
}

export function raise(world: World, player: number): void {
  clearStatuses(world, player);
  refill(world, player);
  protectResurrected(world, player);
  world.events.toAll(player, Plain.resurrected);
}
