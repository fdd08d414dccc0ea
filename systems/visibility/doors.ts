// Tells clients that draw doors how those stand, at most once a tick.

import { query } from 'bitecs';
import { Presence } from '../../components/player.ts';
import { OPEN_WORLD } from '../../components/position.ts';
import { instanceOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';

/** Without a name, the doors themselves have changed. */
export function noteDoor(world: World, { instance, name }: { instance: number; name: string | undefined }): void {
  if (name !== undefined) world.aoi.withMovedDoors.add(instance);
  else for (const player of query(world, [world.components.Player])) world.aoi.toShowDoors.add(player);
}

export function showDoors(world: World): void {
  const { toShowDoors, withMovedDoors } = world.aoi;
  if (toShowDoors.size + withMovedDoors.size === 0) return;
  const { Instance, Player } = world.components;
  for (const instance of withMovedDoors) {
    const nearby = instance === OPEN_WORLD ? query(world, [Player]) : (Instance.players[instance] ?? []);
    const isDue = (player: number): boolean => instanceOf(world, player) === instance && !toShowDoors.has(player);
    tell(world, [...nearby].filter(isDue), false);
  }
  tell(world, toShowDoors, true);
  toShowDoors.clear();
  withMovedDoors.clear();
}

/** One event for each instance, so that it is encoded once. */
function tell(world: World, players: Iterable<number>, isWhole: boolean): void {
  const { admission, presence } = world.components.Player;
  const byInstance = new Map<number, number[]>();
  for (const player of players) {
    if (presence[player] !== Presence.inGame || !admission[player].route.drawsDoors) continue;
    const instance = instanceOf(world, player);
    (byInstance.get(instance) ?? byInstance.set(instance, []).get(instance))?.push(player);
  }
  for (const audience of byInstance.values())
    world.events.toPlayers(audience, audience[0], { kind: 'doorsChanged', isWhole });
}
