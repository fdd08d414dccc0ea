import type { World } from '../src/engine/world.ts';

/** Bots look straight at the world, which spares them decoding what they are sent. */
export function thingsSeenBy({ components, views }: World, player: number, kind: number): number[] {
  const things: number[] = [];
  for (let index = 0; index < views.thingsSeen.length[player]; index++) {
    const thing = views.thingsSeen.at(player, index);
    if (components.Identity.kind[thing] === kind) things.push(thing);
  }
  return things;
}
