import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Random } from '../src/base/random.ts';
import { Channel } from '../src/client/channel.ts';
import { WorldModel } from '../src/client/world-model.ts';
import type { Roles } from '../src/deploy/roles.ts';
import { charManager, ManagerOp } from '../src/protocols/aupacket/codec/layouts/session.ts';
import { principalOf } from '../src/roles/realm/auth/sessions.ts';
import { Bot } from './bot.ts';
import { storeKnights } from './knights.ts';
import { MemoryLink } from './memory-link.ts';
import type { Scenario } from './scenarios.ts';

/** A placeholder, because these accounts never sign in with a password. */
const NO_PASSWORD = '';

export interface Population {
  readonly bots: readonly Bot[];
  readonly links: readonly MemoryLink[];
  readonly channels: readonly Channel[];
  /** What the first player sees, from decrypting and decoding all that it is sent. */
  readonly witness: WorldModel;
}

/** Stores a Knight for each start point, and brings each through the handshake and its ticket, in order. */
export async function connectPlayers(roles: Roles, scenario: Scenario, random: Random): Promise<Population> {
  const { world } = roles.zone;
  const population = {
    bots: [] as Bot[],
    links: [] as MemoryLink[],
    channels: [] as Channel[],
    witness: new WorldModel(),
  };
  const knights = await storeKnights(roles.store, roles.zone.world.settings, scenario, NO_PASSWORD);
  for (const [index, { id, name, account }] of knights.entries()) {
    const ticket = await roles.realm.issueTicket({
      ...principalOf({ name: account, passwordHash: NO_PASSWORD }),
      name,
    });
    if (!ticket.ok) throw new Error(`${name} got no ticket`);
    const link = new MemoryLink();
    const channel = await Channel.open('world', { dial: link.dialer(roles) });
    if (index === 0) channel.listeners.add((packet) => population.witness.apply(packet));
    else link.isListening = false;
    channel.send(charManager, { op: ManagerOp.enter, name, authKey: ticket.key });

    population.bots.push(
      new Bot({ world, random, channel, cid: id, square: scenario.square, ...scenario.roles[index] }),
    );
    population.links.push(link);
    population.channels.push(channel);
  }
  await nextTurn();
  return population;
}
