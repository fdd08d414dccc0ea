import { isAlive, nameOf } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { cancelTrade, hindranceOf } from './trades.ts';

/** R-TRADE-6: calls off the trades that cannot go on. */
export const tradeWatch: System = {
  name: 'trade-watch',
  run(world) {
    const { traders } = world.components.Trader;
    for (const { victim } of world.bus.of('killed')) {
      // A player who was killed and resurrected in this tick would otherwise pass the check below.
      if (traders.has(victim) && isAlive(world, victim))
        cancelTrade(world, victim, `${nameOf(world, victim)} has died`);
    }
    const { size } = traders;
    // A copy, as a cancellation takes out two members.
    for (const player of size > 0 ? traders.members.slice(0, size) : []) {
      const hindrance = traders.has(player) && hindranceOf(world, player);
      if (hindrance) cancelTrade(world, player, hindrance);
    }
    return size;
  },
};
