import { query } from 'bitecs';
import { markUnsaved } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import { tileOf } from '../../src/terrain/terrain.ts';

/** R-TERRAIN-3: binds each player to the last safe region that it entered. */
export const binding: System = {
  name: 'binding',
  run(world) {
    const { map } = world.content;
    if (!map || map.regions.size === 0) return 0;
    const { Player, Position, Traveller } = world.components;
    const players = query(world, [Player]);
    for (const player of players) {
      const number = map.terrain.regionAt(tileOf(Position.x[player]), tileOf(Position.z[player]));
      if (number === Traveller.region[player]) continue;
      Traveller.region[player] = number;
      const region = number === 0 ? undefined : map.regions.get(number);
      if (!region?.isSafe || region.name === Traveller.boundTo[player]) continue;
      Traveller.boundTo[player] = region.name;
      markUnsaved(world, player);
    }
    return players.length;
  },
};
