import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Random } from '../src/base/random.ts';
import { Channel } from '../src/client/channel.ts';
import { WorldClient } from '../src/client/world-client.ts';
import { WorldModel } from '../src/client/world-model.ts';
import type { Roles } from '../src/deploy/roles.ts';
import { charManager, ManagerOp } from '../src/protocols/aupacket/codec/layouts/session.ts';
import type { Packet } from '../src/protocols/aupacket/codec/packets.ts';
import { principalOf } from '../src/roles/realm/auth/sessions.ts';
import type { Point } from '../src/tables/content.ts';
import { Bot } from './bot.ts';
import { watchStrayErrors } from './custom/custom-bot.ts';
import type { ScenarioFile } from './custom/scenario-file.ts';
import { SteppedBot } from './custom/stepped-bot.ts';
import { storeKnights } from './knights.ts';
import { MemoryLink } from './memory-link.ts';
import type { Scenario } from './scenarios.ts';

/** A placeholder, because these accounts never sign in with a password. */
const NO_PASSWORD = '';

export interface Population {
  readonly bots: readonly (Bot | SteppedBot)[];
  /** Start positions, by character id. */
  readonly starts: ReadonlyMap<number, Point>;
  readonly links: readonly MemoryLink[];
  /** The witness's is first. */
  readonly channels: readonly Channel[];
  /** What the first player sees, from decrypting and decoding all that it is sent. */
  readonly witness: WorldModel;
}

/** Stores a Knight for each start point, and brings each through the handshake and its ticket, in order. */
export async function connectPlayers(
  roles: Roles,
  scenario: Scenario,
  random: Random,
  file?: ScenarioFile,
): Promise<Population> {
  const { world } = roles.zone;
  const population = {
    bots: [] as (Bot | SteppedBot)[],
    starts: new Map<number, Point>(),
    links: [] as MemoryLink[],
    channels: [] as Channel[],
    witness: new WorldModel(),
  };
  if (file) watchStrayErrors(file);
  const knights = await storeKnights(roles.store, roles.zone.world.settings, scenario, NO_PASSWORD);
  for (const [index, { id, name, account }] of knights.entries()) {
    const ticket = await roles.realm.issueTicket({
      ...principalOf({ name: account, passwordHash: NO_PASSWORD }),
      name,
    });
    if (!ticket.ok) throw new Error(`${name} got no ticket`);
    const link = new MemoryLink();
    const role = scenario.roles[index];
    const dial = link.dialer(roles);
    const onPacket = index === 0 ? (packet: Packet): void => population.witness.apply(packet) : undefined;
    population.links.push(link);
    population.starts.set(id, role.start);
    if (file) {
      const bot = new SteppedBot();
      const context = { index, players: knights.length, centre: scenario.square.centre, start: role.start, random };
      population.bots.push(bot);
      // Not awaited, because entering takes ticks.
      void WorldClient.enter(
        { address: 'world', name, key: ticket.key },
        { dial, onPacket, clock: () => world.now },
      ).then((client) => {
        population.channels[index === 0 ? 'unshift' : 'push'](client.channel);
        bot.begin(file, { ...context, client });
      }, file.fail);
      await nextTurn();
      continue;
    }
    const channel = await Channel.open('world', { dial });
    if (onPacket) channel.listeners.add(onPacket);
    else link.isListening = false;
    channel.send(charManager, { op: ManagerOp.enter, name, authKey: ticket.key });

    population.bots.push(new Bot({ world, random, channel, cid: id, square: scenario.square, ...role }));
    population.channels.push(channel);
  }
  await nextTurn();
  return population;
}
