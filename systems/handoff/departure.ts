// What a cluster has a zone do for a player.

import { UNREACHABLE } from '../../src/contracts/handoff.ts';
import {
  addComponent,
  hasComponent,
  instanceOf,
  isAlive,
  positionOf,
  removeComponent,
} from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { tell } from '../chat/speech.ts';
import { raise } from '../combat/resurrect.ts';
import { leave, relocate } from '../session/presence.ts';
import { isBeyondBorder, serialiseHandoff } from './handoff.ts';

/** A player who is turned back is put this far inside the margin, so that one step is no new handoff. */
const ELBOW_ROOM = 100;

export function depart(world: World, player: number): void {
  const { Handoff } = world.components;
  if (!hasComponent(world, player, 'Handoff')) addComponent(world, player, 'Handoff');
  if (Handoff.resurrects[player] && !isAlive(world, player)) raise(world, player);
  world.bus.emit({ kind: 'departing', player });
  // It may have entered an instance since it asked, and the next zone has none of ours.
  if (instanceOf(world, player))
    Handoff.to[player] ??= world.components.Instance.template[instanceOf(world, player)].entrance;
  Handoff.state[player] = serialiseHandoff(world, player, Handoff.to[player] !== undefined);
  leave(world, player);
}

/** R-ZONE-4 */
export function turnBack(world: World, player: number): void {
  const { area, settings } = world;
  const { x, y, z } = positionOf(world, player);
  removeComponent(world, player, 'Handoff');
  tell(world, player, UNREACHABLE);
  world.components.Player.boundFor[player] = undefined;
  if (!area || instanceOf(world, player) || !isBeyondBorder(world, x, z)) return;
  const margin = settings['cluster.border_margin'] - ELBOW_ROOM;
  const within = (value: number, min: number, max: number): number =>
    Math.min(max + margin, Math.max(min - margin, value));
  relocate(world, player, { x: within(x, area.minX, area.maxX), y, z: within(z, area.minZ, area.maxZ) });
}
