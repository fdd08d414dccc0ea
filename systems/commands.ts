import { Kind } from '../components/identity.ts';
import { Presence } from '../components/player.ts';
import type { Request } from '../src/engine/commands.ts';
import { findEntity, isAlive, NOBODY } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';
import type { World } from '../src/engine/world.ts';
import { isOnMap } from '../src/tables/content.ts';
import { requestAttack } from './requests/attack.ts';
import { requestMove } from './requests/move.ts';
import { requestPickUp } from './requests/pick-up.ts';
import { admit, enter, leave, relocate } from './requests/presence.ts';
import { requestResurrection } from './requests/resurrect.ts';
import { requestDialog } from './requests/talk.ts';

/** Checks and applies everything that came from outside since the last tick, in the order it came. */
export const commands: System = {
  name: 'commands',
  run(world) {
    for (const command of world.commands) {
      if (command.kind === 'admit') {
        admit(world, command.admission);
        continue;
      }
      const player = findEntity(world, command.playerId, Kind.player);
      if (player === NOBODY) continue;
      if (command.kind === 'leave') leave(world, player);
      else if (command.kind === 'request') handleRequest(world, player, command.request);
      else if (isOnMap(command.to)) relocate(world, player, command.to);
    }
    world.commands.length = 0;
  },
};

function handleRequest(world: World, player: number, request: Request): void {
  if (request.kind === 'enter') return enter(world, player);
  if (world.components.Player.presence[player] !== Presence.inGame) return;
  switch (request.kind) {
    case 'move':
      return requestMove(world, player, request);
    case 'attack':
      return requestAttack(world, player, request.targetId);
    case 'pickUp':
      return requestPickUp(world, player, request.pileId);
    case 'resurrect':
      return requestResurrection(world, player);
    case 'talk':
      return requestDialog(world, player, request.npcId);
    case 'emote':
      if (isAlive(world, player)) world.events.toAll(player, { kind: 'emoted', emote: request.emote });
  }
}
