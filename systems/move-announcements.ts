// R-MOVE-8: a move takes effect at once, but onlookers are told of only so many.
import type { Echo } from '../src/engine/commands.ts';
import { isAlive, positionOf } from '../src/engine/entities.ts';
import type { GameEvent } from '../src/engine/events.ts';
import type { System } from '../src/engine/schedule.ts';
import { takeToken } from '../src/engine/token-bucket.ts';
import type { World } from '../src/engine/world.ts';
import { destinationOf } from './actions/motion.ts';

const RATE = { burst: 10, everyMs: 100 };

/** Tells onlookers where each player whose moves were held back is going now. */
export const moveAnnouncements: System = {
  name: 'move-announcements',
  run(world) {
    const { size } = world.unannouncedMoves;
    for (const [player, echo] of world.unannouncedMoves) {
      // Its death or its approach has been announced since.
      if (!isAlive(world, player) || world.attackers.has(player)) world.unannouncedMoves.delete(player);
      else if (takeAnnouncement(world, player, echo)) world.events.toWatchers(player, currentMove(world, player, echo));
    }
    return size;
  },
};

/** Returns whether onlookers may be told of a move now. If not, they are told of the latest one soon. */
export function takeAnnouncement(world: World, player: number, echo: Echo | undefined): boolean {
  const mayAnnounce = takeToken(world.components.Pacing.movesFullAt, player, world.now, RATE);
  if (!mayAnnounce) world.unannouncedMoves.set(player, echo);
  else if (world.unannouncedMoves.size > 0) world.unannouncedMoves.delete(player);
  return mayAnnounce;
}

function currentMove(world: World, player: number, echo: Echo | undefined): GameEvent {
  const at = positionOf(world, player);
  if (!world.movers.has(player)) return { kind: 'halted', at, echo: undefined };
  const running = world.components.Motion.running[player] === 1;
  return { kind: 'moved', from: at, to: destinationOf(world, player), running, echo };
}
