// R-INSTANCE-4: a player who logs out inside an instance comes back to it, if it is still open.

import { instanceOf, positionOf, setInstance, setPosition } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';

const WAIT_MS = 60_000;
/** A party has far fewer, but its members can change. */
const MAX_AWAITED = 100;

export function awaitReturn(world: World, player: number): void {
  const { Handoff, Identity, Instance } = world.components;
  const instance = instanceOf(world, player);
  if (!instance || Handoff.state[player] || Instance.awaited[instance].size >= MAX_AWAITED) return;
  Instance.awaited[instance].set(Identity.id[player], positionOf(world, player));
  Instance.waitsUntil[instance] = world.now + WAIT_MS;
}

/** Call it for every player who is admitted, as none is awaited after that. */
export function returnToInstance(world: World, player: number, mayReturn: boolean): void {
  const { Identity, Instance } = world.components;
  for (const instance of Instance.all.members.subarray(0, Instance.all.size)) {
    const place = Instance.awaited[instance].get(Identity.id[player]);
    if (!Instance.awaited[instance].delete(Identity.id[player]) || !place || !mayReturn) continue;
    setInstance(world, player, instance);
    setPosition(world, player, place);
  }
}
