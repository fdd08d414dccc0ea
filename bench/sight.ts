import type { ComponentName } from '../components/index.ts';
import { hasComponent } from '../src/engine/entities.ts';
import type { World } from '../src/engine/world.ts';

/** Bots read the world's state directly, so they need not decode what they receive. */
export function nonPlayersSeenBy(world: World, player: number, component: ComponentName): number[] {
  const { seen } = component === 'GroundDrop' ? world.aoi.groundItems : world.aoi.nonPlayers;
  return seen.of(player).filter((entity) => hasComponent(world, entity, component));
}
