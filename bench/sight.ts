import type { ComponentName } from '../components/index.ts';
import { hasComponent } from '../src/engine/entities.ts';
import type { World } from '../src/engine/world.ts';

/** Bots look straight at the world, which spares them decoding what they are sent. */
export function thingsSeenBy(world: World, player: number, component: ComponentName): number[] {
  const { views } = world;
  const things: number[] = [];
  for (let index = 0; index < views.thingsSeen.length[player]; index++) {
    const thing = views.thingsSeen.at(player, index);
    if (hasComponent(world, thing, component)) things.push(thing);
  }
  return things;
}
