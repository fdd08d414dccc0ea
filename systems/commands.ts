import { Kind } from '../components/identity.ts';
import type { Command } from '../src/engine/commands.ts';
import { findEntity, NOBODY } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import type { World } from '../src/engine/world.ts';
import { isOnMap } from '../src/tables/content.ts';
import { goLinkdead, takeOver } from './linkdead.ts';
import { obeyCluster } from './requests/cluster.ts';
import { handleRequest } from './requests/index.ts';
import { carryOut } from './requests/orders.ts';
import { admit, leave, relocate } from './requests/presence.ts';

/** Checks and applies everything that came from outside since the last tick, in the order it came. */
export const commands: System = {
  name: 'commands',
  run(world) {
    for (const command of world.commands) apply(world, command);
    const applied = world.commands.length;
    world.commands.length = 0;
    return applied;
  },
};

function apply(world: World, command: Command): void {
  if (command.kind === 'admit') return admit(world, command.admission);
  if (command.kind === 'order') {
    world.reports.push({ kind: 'orderDone', serial: command.serial, outcome: carryOut(world, command.order) });
    return;
  }
  const player = findEntity(world, command.playerId, Kind.player);
  if (player === NOBODY) return;
  if (command.kind === 'request') handleRequest(world, player, command.request);
  else if (command.kind === 'leave') leave(world, player);
  else if (command.kind === 'linkdead') goLinkdead(world, player);
  else if (command.kind === 'takeOver') takeOver(world, player, command.route);
  else if (command.kind !== 'teleport') obeyCluster(world, player, command);
  else if (isOnMap(command.to)) relocate(world, player, command.to);
}
