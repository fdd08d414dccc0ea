import { setImmediate as nextTurn } from 'node:timers/promises';
import { pino } from 'pino';
import { MemoryLink } from '../../bench/memory-link.ts';
import { Channel } from '../../src/client/channel.ts';
import { LoginClient } from '../../src/client/login-client.ts';
import { WorldClient } from '../../src/client/world-client.ts';
import { LiveTables } from '../../src/deploy/reload/live-tables.ts';
import { assembleRoles } from '../../src/deploy/roles.ts';
import { changeAccount, findAccount } from '../../src/roles/realm/accounts.ts';
import { principalOf } from '../../src/roles/realm/auth/sessions.ts';
import { ScriptFolders } from '../../src/scripting/loader/folders.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { loadContent, STARTER_CONTENT } from '../../src/tables/load.ts';
import { tempFolder } from './folders.ts';

export const PASSWORD = 'correct horse';
export const KNIGHT = 96;
export const starter = loadContent([STARTER_CONTENT]).content;

/** Waits for the writes under way, so that stepped time does not race ahead while the disk is slow. */
export async function writesTo(store) {
  await store.root.childTransaction(() => {});
  await nextTurn();
}

/** A whole shard on a real store, whose links are in memory and whose time passes only when the test says. */
export async function steppedShard(
  given = {},
  { content = starter, dataFolder = tempFolder(), firstTick = 0, journal, tableSource }: any = {},
) {
  const settings = resolveSettings({
    'world.seed': 1,
    'auth.argon2_memory_kib': 8,
    'limits.players': 50,
    'limits.ground_items': 500,
    'limits.summons': 200,
    // So that a test's player leaves when it hangs up.
    'limits.reconnect_seconds': 0,
    ...given,
  });
  const logs: any[] = [];
  const log = pino({ level: 'debug' }, { write: (line) => logs.push(JSON.parse(line)) });
  let nowMs = firstTick * 50;
  const clock = () => nowMs;
  const roles = await assembleRoles({
    settings,
    content,
    tables: tableSource && new LiveTables(content, settings, tableSource(settings)),
    dataFolder,
    log,
    clock,
    firstTick,
    journal,
    portOf: () => 11_008,
  });
  const links: MemoryLink[] = [];
  const dial = (address, events) => {
    links.push(new MemoryLink());
    return links[links.length - 1].dialer(roles)(address, events);
  };
  const options = { dial, clock, frameKey: settings['aupacket.frame_key'] };

  const shard = {
    ...roles,
    world: roles.zone.world,
    dataFolder,
    logs,
    links,
    options,
    warnings: () => logs.filter(({ level }) => level >= 40),

    /** One tick, with no waiting for the disk. */
    advance() {
      nowMs += 50;
      roles.tick();
    },

    async step(ms = 50) {
      for (const until = nowMs + ms; nowMs < until; ) {
        shard.advance();
        await roles.zone.checkpoints.answered;
        await nextTurn();
      }
    },

    /** Ticks until the promise settles. */
    async run<Result>(promise: Promise<Result>): Promise<Result> {
      const state = { isSettled: false };
      const watched = promise.finally(() => Object.assign(state, { isSettled: true }));
      watched.catch(() => {});
      await nextTurn();
      for (let ticks = 0; !state.isSettled; ticks++) {
        if (ticks > 5_000) throw new Error('still waiting after 5,000 ticks');
        await writesTo(roles.store);
        if (!state.isSettled) await shard.step();
      }
      return watched;
    },

    /** Gives a function that loads whatever has changed in the folders, and steps one tick. */
    scriptsFrom(...folders: string[]) {
      const scripts = new ScriptFolders(folders);
      return async () => {
        roles.zone.receive({ kind: 'scripts', changes: await scripts.changes() });
        await shard.step();
      };
    },

    principalOf: (account: string) => principalOf(findAccount(roles.store, account)),

    channel: (port: 'login' | 'world') => Channel.open(port, options),

    async signIn(account: string, password = PASSWORD) {
      const lobby = await LoginClient.connect('login', options);
      await lobby.signIn(account, password);
      return lobby;
    },

    /** Signs in to the account of the same name, and creates the character if it is new. */
    async ticket(name: string, tid = KNIGHT) {
      const lobby = await shard.signIn(`${name}-account`);
      if ((await lobby.listCharacters()).length === 0) await lobby.createCharacter(name, tid);
      const ticket = await lobby.getTicket(name);
      await lobby.close();
      return ticket;
    },

    async enter(ticket, extra = {}) {
      const packets: any[] = [];
      const client = await shard.run(
        WorldClient.enter(ticket, { ...options, ...extra, onPacket: (packet) => packets.push(packet) }),
      );
      return Object.assign(client, {
        packets,
        /** Types a line, and gives every system message of the next few ticks. */
        async type(line: string) {
          const before = packets.length;
          client.talk.say(line);
          await shard.step(100);
          // A command and then its audit entry wait for the disk, which stepped time does not.
          for (let ticks = 0; ticks < 2; ticks++) {
            for (let writes = 0; writes < 2; writes++) await writesTo(roles.store);
            await shard.step();
          }
          const lines = packets.slice(before).filter(({ name, fields }) => name === 'chat' && fields.channel === 7);
          return lines.map(({ fields }) => fields.message);
        },
        link: links[links.length - 1],
        entity: shard.world.entityById.get(client.model.cid) as number,
      });
    },

    join: async (name: string, tid = KNIGHT) => shard.enter(await shard.ticket(name, tid)),

    async joinAsGm(name: string, gmLevel = 3) {
      await shard.makeGm(`${name}-account`, gmLevel);
      return shard.join(name);
    },

    async makeGm(account: string, gmLevel = 3) {
      await (await shard.signIn(account)).close();
      await changeAccount(roles.store, account, { gmLevel });
    },

    async stop() {
      roles.gateway.closeAll('the test is over');
      await shard.run(roles.realm.drain());
      await roles.store.close();
    },
  };
  return shard;
}

export type SteppedShard = Awaited<ReturnType<typeof steppedShard>>;

/** A test body that gets a fresh shard, which is stopped afterwards. */
export const withShard =
  (body: (shard: SteppedShard) => Promise<void>, settings = {}, options = {}) =>
  async () => {
    const shard = await steppedShard(settings, options);
    try {
      await body(shard);
    } finally {
      await shard.stop();
    }
  };

/** `character:1` for a packet with an op, and `move` for one without. */
export const label = ({ name, fields }) => (fields.op === undefined ? name : `${name}:${fields.op}`);

export const refusalOf = (request: Promise<unknown>) =>
  request.then(
    () => 'accepted',
    (error) => error.result ?? error.message,
  );
