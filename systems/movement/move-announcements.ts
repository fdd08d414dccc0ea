// R-MOVE-8: a move takes effect at once, but onlookers are told of only so many.
import type { Echo } from '../../components/pacing.ts';
import { takeToken } from '../../src/ecs/token-bucket.ts';
import { isAlive, isMoving, positionOf } from '../../src/engine/entities.ts';
import type { GameEvent } from '../../src/engine/events.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { destinationOf } from './motion.ts';

const RATE = { burst: 10, everyMs: 100 };

/** Tells onlookers where each player whose moves were held back is going now. */
export const moveAnnouncements: System = {
  name: 'move-announcements',
  run(world) {
    const { Attack, Pacing } = world.components;
    const { members, size } = Pacing.unannounced;
    for (let index = size - 1; index >= 0; index--) {
      const player = members[index];
      const echo = Pacing.unannouncedEcho[player];
      // A death or an attack has replaced the move, and was announced by itself.
      if (!isAlive(world, player) || Attack.attackers.has(player)) Pacing.unannounced.delete(player);
      else if (takeAnnouncement(world, player, echo)) world.events.toWatchers(player, currentMove(world, player, echo));
    }
    return size;
  },
};

/** Returns whether onlookers may be told of a move now. If not, they are told of the latest one soon. */
export function takeAnnouncement(world: World, player: number, echo: Echo | undefined): boolean {
  const { movesFullAt, unannounced, unannouncedEcho } = world.components.Pacing;
  const mayAnnounce = takeToken(movesFullAt, player, world.now, RATE);
  if (mayAnnounce) unannounced.delete(player);
  else unannounced.add(player);
  unannouncedEcho[player] = mayAnnounce ? undefined : echo;
  return mayAnnounce;
}

export function currentMove(world: World, player: number, echo: Echo | undefined): GameEvent {
  const at = positionOf(world, player);
  if (!isMoving(world, player)) return { kind: 'halted', at, echo: undefined };
  const running = world.components.Motion.running[player] === 1;
  return { kind: 'moved', from: at, to: destinationOf(world, player), running, echo };
}
