// A stepped shard for tests of parties, guilds and contacts.
import * as assert from 'uvu/assert';
import { WorldClient } from '../../src/client/world-client.ts';
import { ChatChannel } from '../../src/protocols/aupacket/codec/layouts/chat.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { type SteppedShard, steppedShard } from './stepped-shard.ts';

export const GUILD_PASSWORD = 'wick';
export const BESIDE_CHIEF = '-476455,-66889';
/** A character of this template starts in another village, out of everyone's view. */
export const FAR_OFF = 4;

function withGroupTools(shard: SteppedShard) {
  const clients: any[] = [];
  const enter = async (ticket, extra = {}) => {
    const client = await shard.enter(ticket, { software: 'test', ...extra });
    clients.push(client);
    await tools.settle();
    return client;
  };
  const tools = {
    ...shard,
    clients,

    /** Until what has been asked is decided, on disk and told. */
    async settle() {
      await shard.step(100);
      await shard.realm.socialService.allDone();
      // A GM's reply waits for its audit entry, and stepped time does not wait for the disk.
      await shard.store.transaction(() => {});
      await shard.step(100);
    },

    /** Does each thing, and lets it take effect before the next. */
    async inOrder(...actions: (() => unknown)[]) {
      for (const action of actions) {
        await action();
        await tools.settle();
      }
    },

    join: async (name: string, tid?: number, extra = {}) => enter(await shard.ticket(name, tid), extra),

    async joinAll(...names: string[]) {
      const joined: any[] = [];
      for (const name of names) joined.push(await tools.join(name));
      return joined;
    },

    async joinAsGm(name: string) {
      await shard.makeGm(`${name}-account`);
      return tools.join(name);
    },

    /** Enters again, and does `meanwhile` after the admission, while the client has yet to load its map. */
    async joinSlowly(name: string, meanwhile: () => Promise<void>) {
      const ticket = await shard.ticket(name);
      const id = shard.store.names.get(name.toLowerCase()) as number;
      const held: (() => void)[] = [];
      let isLoading = true;
      const dial = async (address, events) => {
        const link = await shard.options.dial(address, events);
        const send = (bytes) =>
          isLoading && shard.world.entityById.has(id) ? held.push(() => link.send(bytes)) : link.send(bytes);
        return { ...link, send };
      };
      const entering = WorldClient.enter(ticket, { ...shard.options, dial });
      while (held.length === 0) await shard.step();
      await meanwhile();
      isLoading = false;
      for (const send of held) send();
      const client = await shard.run(entering);
      clients.push(client);
      await tools.settle();
      return client;
    },

    async logOut(client) {
      void client.close();
      while (shard.world.entityById.has(client.model.cid)) await shard.step();
      await tools.settle();
    },

    async deleteCharacter(name: string, account = `${name}-account`) {
      const lobby = await shard.signIn(account);
      await shard.run(lobby.deleteCharacter(name));
      await tools.settle();
    },

    /** The realm's calendar alone, as a day has too many ticks. */
    async skipAhead(ms: number) {
      const { store } = shard;
      const now = store.now.bind(store);
      store.now = () => now() + ms;
      await shard.step(1_000);
      await tools.settle();
    },

    async formParty(leader, ...others) {
      for (const other of others)
        await tools.inOrder(
          () => leader.party.invite(other.model.cid),
          () => other.party.accept(leader.model.cid),
        );
    },

    /** The master must be a GM, to get to the chief. */
    async foundGuild(name: string, master, ...members) {
      await master.type(`/move ${BESIDE_CHIEF}`);
      await tools.inOrder(() => master.guild.create(name, GUILD_PASSWORD));
      for (const member of members)
        await tools.inOrder(
          () => master.guild.invite(member.model.self.name),
          () => member.guild.join(name),
        );
    },

    async befriend(asker, other) {
      await tools.inOrder(
        () => asker.friends.ask(other.model.self.name),
        () => other.friends.accept(asker.model.self.name),
      );
    },
  };
  return tools;
}

/** A test body that also fails if a client was contradicted, the shard warned or the store is unsound. It gives the data folder. */
export async function onShard(
  body: (shard: ReturnType<typeof withGroupTools>) => Promise<void>,
  settings = {},
  options = {},
) {
  const shard = withGroupTools(await steppedShard(settings, options));
  try {
    await body(shard);
    assert.equal(
      shard.clients.flatMap(({ model }) => model.contradictions),
      [],
    );
    assert.equal(shard.warnings(), []);
    assert.equal(checkStore(shard.store).problems, []);
  } finally {
    await shard.stop();
  }
  return shard.dataFolder;
}

export const withGroups =
  (...given: Parameters<typeof onShard>) =>
  async () => {
    await onShard(...given);
  };

export const linesOn = ({ model }, channel: keyof typeof ChatChannel) =>
  model.chat.filter((line) => line.channel === ChatChannel[channel]).map(({ from, text }) => `${from}: ${text}`);

export const lastNotice = ({ model }) => model.chat.findLast(({ channel }) => channel === ChatChannel.notice)?.text;

/** The name of a code in one of the protocol's tables. */
export const nameIn = (codes: object, code: number) => Object.keys(codes).find((name) => codes[name] === code);
