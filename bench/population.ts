import { setImmediate as nextTurn } from 'node:timers/promises';
import { Channel } from '../src/client/channel.ts';
import { WorldModel } from '../src/client/world-model.ts';
import type { Random } from '../src/engine/random.ts';
import type { CharacterProfile } from '../src/messages/characters.ts';
import { charManager, ManagerOp } from '../src/protocol/aupacket/layouts/session.ts';
import { createAccount } from '../src/realm/accounts.ts';
import { addCharacter } from '../src/realm/roster.ts';
import type { Roles } from '../src/shard/roles.ts';
import type { Point } from '../src/tables/content.ts';
import { characterRules } from '../systems/formulas/character-rules.ts';
import { Bot } from './bot.ts';
import { MemoryLink } from './memory-link.ts';
import type { Scenario } from './scenarios.ts';
import { KNIGHT_TID } from './tables.ts';

export interface Population {
  readonly bots: readonly Bot[];
  readonly links: readonly MemoryLink[];
  readonly channels: readonly Channel[];
  /** What the first player sees, from decrypting and decoding all that it is sent. */
  readonly witness: WorldModel;
}

/** Stores a Knight for each start point, and brings each through the handshake and its ticket, in order. */
export async function connectPlayers(
  roles: Roles,
  { starts, halfSide }: Scenario,
  random: Random,
): Promise<Population> {
  const { world } = roles.zone;
  const population = {
    bots: [] as Bot[],
    links: [] as MemoryLink[],
    channels: [] as Channel[],
    witness: new WorldModel(),
  };
  for (const [index, { id, name, account }] of (await storeKnights(roles, starts)).entries()) {
    const ticket = await roles.realm.issueTicket({ account, name });
    if (!ticket.ok) throw new Error(`${name} got no ticket`);
    const link = new MemoryLink();
    const channel = await Channel.open('world', { dial: link.dialer(roles) });
    if (index === 0) channel.listeners.add((packet) => population.witness.apply(packet));
    else link.isListening = false;
    channel.send(charManager, { op: ManagerOp.enter, name, authKey: ticket.key });

    const fights = index % 10 < 3;
    population.bots.push(new Bot({ world, random, channel, cid: id, start: starts[index], halfSide, fights }));
    population.links.push(link);
    population.channels.push(channel);
  }
  await nextTurn();
  return population;
}

async function storeKnights({ store, zone }: Roles, starts: readonly Point[]): Promise<CharacterProfile[]> {
  const rules = characterRules(zone.world.content, zone.world.settings);
  const names = starts.map((_, index) => `Knight${String(index).padStart(6, '0')}`);
  // Nobody signs in, so the accounts need no password.
  await Promise.all(names.map((name) => createAccount(store, name, '')));

  let itemsMade = 0;
  return Promise.all(
    names.map(async (name, index) => {
      const made = rules.create({ tid: KNIGHT_TID, face: 0, hair: 0 }, () => `0-${++itemsMade}`);
      const added =
        made &&
        (await addCharacter(store, {
          account: name,
          name,
          looks: made.looks,
          state: { ...made.state, position: starts[index] },
        }));
      if (!added?.ok) throw new Error(`${name} could not be created`);
      return added.profile;
    }),
  );
}
