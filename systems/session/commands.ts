import { Presence } from '../../components/player.ts';
import { findRepeated } from '../../src/base/repeated.ts';
import type { Command, PlayerCommand, Request } from '../../src/engine/commands.ts';
import { findEntity, NOBODY } from '../../src/engine/entities.ts';
import type { Feature } from '../../src/engine/feature.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { carryOut } from '../admin/orders.ts';
import { admit } from './presence.ts';
import { admitRequest } from './rate-limits.ts';

type Handlers<Message> = ReadonlyMap<string, (world: World, player: number, message: Message) => void>;

function handlersOf<Message>(tables: readonly (object | undefined)[]): Handlers<Message> {
  const entries = tables.flatMap((table) => Object.entries(table ?? {}));
  const twice = findRepeated(entries.map(([kind]) => kind));
  if (twice) throw new Error(`two features handle ${twice}`);
  return new Map(entries);
}

/** A client may send these while it is loading the map. They count towards no rate limit here. */
const ALLOWED_WHILE_LOADING: ReadonlySet<Request['kind']> = new Set(['enter', 'refuse']);

/** The system that hands all that came from outside since the last tick to its feature, in the order it came. */
export function createCommandSystem(features: readonly Feature[]): System {
  const requests = handlersOf<Request>(features.map((feature) => feature.requests));
  const commands = handlersOf<PlayerCommand>(features.map((feature) => feature.commands));

  function handleRequest(world: World, player: number, request: Request): void {
    const isPlaying = world.components.Player.presence[player] === Presence.inGame && !world.aoi.reloading.has(player);
    if (ALLOWED_WHILE_LOADING.has(request.kind) || (isPlaying && admitRequest(world, player, request)))
      requests.get(request.kind)?.(world, player, request);
  }

  function apply(world: World, command: Command): void {
    if (command.kind === 'admit') return admit(world, command.admission);
    if (command.kind === 'order') {
      const { order, serial } = command;
      if (order.kind === 'command') world.bus.emit({ kind: 'commanded', serial, order });
      else world.reports.push({ kind: 'orderDone', serial, outcome: carryOut(world, order) });
      return;
    }
    const player = findEntity(world, command.playerId, 'Player');
    if (player === NOBODY) return;
    if (command.kind === 'request') handleRequest(world, player, command.request);
    else commands.get(command.kind)?.(world, player, command);
  }

  return {
    name: 'commands',
    run(world) {
      for (const command of world.commands) apply(world, command);
      const applied = world.commands.length;
      world.commands.length = 0;
      return applied;
    },
  };
}
