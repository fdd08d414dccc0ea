import { query } from 'bitecs';
import { Presence } from '../../components/player.ts';
import { OPEN_WORLD } from '../../components/position.ts';
import { hasComponent } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { isBeyondBorder, requestHandoff } from './handoff.ts';

/** R-ZONE-2: in a cluster, finds the players who have walked out of this zone. */
export const zoneBorder: System = {
  name: 'zone-border',
  run(world) {
    if (!world.area) return 0;
    const { Handoff, Player, Position } = world.components;
    for (const player of query(world, [Player])) {
      const isOut =
        Position.instance[player] === OPEN_WORLD && isBeyondBorder(world, Position.x[player], Position.z[player]);
      if (isOut && Player.presence[player] === Presence.inGame && !hasComponent(world, player, 'Handoff'))
        requestHandoff(world, player, {});
    }
    return query(world, [Handoff]).length;
  },
};
