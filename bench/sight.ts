import type { ComponentName } from '../components/index.ts';
import { hasComponent } from '../src/engine/entities.ts';
import type { World } from '../src/engine/world.ts';

/** Bots read the world's state directly, so they need not decode what they receive. */
export function nonPlayersSeenBy(world: World, player: number, component: ComponentName): number[] {
  const { aoi } = world;
  const nonPlayers: number[] = [];
  for (let index = 0; index < aoi.nonPlayersSeen.length[player]; index++) {
    const nonPlayer = aoi.nonPlayersSeen.at(player, index);
    if (hasComponent(world, nonPlayer, component)) nonPlayers.push(nonPlayer);
  }
  return nonPlayers;
}
