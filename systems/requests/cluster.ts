// What a cluster has a zone do for a player.
import { Presence } from '../../components/player.ts';
import type { ClusterCommand } from '../../src/engine/commands.ts';
import { isAlive, positionOf } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { UNREACHABLE } from '../../src/messages/crossing.ts';
import { isBeyondBorder, packUp } from '../actions/crossings.ts';
import { tell } from '../actions/speech.ts';
import { cancelTrade } from '../actions/trades.ts';
import { leave, relocate } from './presence.ts';
import { raise } from './resurrect.ts';
import { closeShop } from './shop.ts';

/** So that one who is turned back can take a step before it happens again. */
const ELBOW_ROOM = 100;

export function obeyCluster(world: World, player: number, command: ClusterCommand): void {
  if (command.kind === 'depart') return depart(world, player);
  if (command.kind !== 'rebuildView') return turnBack(world, player);
  if (world.components.Player.presence[player] === Presence.inGame) cancelTrade(world, player, 'a connection faltered');
  world.views.toRebuild.set(player, command.known);
}

function depart(world: World, player: number): void {
  const crossing = world.crossings.get(player) ?? {};
  if (crossing.resurrects && !isAlive(world, player)) raise(world, player);
  cancelTrade(world, player, 'you are too far apart');
  closeShop(world, player);
  world.crossings.set(player, { ...crossing, carried: packUp(world, player, crossing.to !== undefined) });
  leave(world, player);
}

/** R-ZONE-4 */
function turnBack(world: World, player: number): void {
  const { area, settings } = world;
  const { x, y, z } = positionOf(world, player);
  world.crossings.delete(player);
  tell(world, player, UNREACHABLE);
  if (!area || !isBeyondBorder(world, x, z)) return;
  const margin = settings['cluster.border_margin'] - ELBOW_ROOM;
  const within = (value: number, min: number, max: number): number =>
    Math.min(max + margin, Math.max(min - margin, value));
  relocate(world, player, { x: within(x, area.minX, area.maxX), y, z: within(z, area.minZ, area.maxZ) });
}
