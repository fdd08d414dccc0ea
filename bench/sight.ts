import type { ComponentName } from '../components/index.ts';
import { hasComponent } from '../src/engine/entities.ts';
import type { World } from '../src/engine/world.ts';

/** Bots look straight at the world, which spares them decoding what they are sent. */
export function nonPlayersSeenBy(world: World, player: number, component: ComponentName): number[] {
  const { aoi } = world;
  const nonPlayers: number[] = [];
  for (let index = 0; index < aoi.nonPlayersSeen.length[player]; index++) {
    const nonPlayer = aoi.nonPlayersSeen.at(player, index);
    if (hasComponent(world, nonPlayer, component)) nonPlayers.push(nonPlayer);
  }
  return nonPlayers;
}
