import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { Channel } from '../../src/client/channel.ts';
import { groundDistance } from '../../src/client/seen.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { aushard, eventually, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { createGm, hear, play } from '../support/socket-player.ts';
import { refusalOf } from '../support/stepped-shard.ts';

const test = suite('gateway threads');
const MAX_CONNECTIONS = 8;
const data = tempFolder();
let shard: Awaited<ReturnType<typeof startShardProcess>>;
let worldPorts: number[];
const opened: { close(): Promise<void> }[] = [];

/** Plays over TCP, and notes which thread it was sent to. */
async function join(name: string) {
  let port = 0;
  const dial = (address: string, events) => {
    port = Number(address.split(':')[1]);
    return dialTcp(address, events);
  };
  const player = await play(shard.address, name, { dial });
  opened.push(player);
  return Object.assign(player, { thread: worldPorts.indexOf(port) });
}

/** Two players, on a thread each. */
async function joinApart(...names: [string, string]) {
  const first = await join(names[0]);
  // Tickets that were handed out lately count as load too, so the next may well go to the same thread.
  const otherPort = worldPorts[1 - first.thread];
  const dial = (address: string, events) =>
    dialTcp(address === shard.address ? address : `127.0.0.1:${otherPort}`, events);
  const second = await play(shard.address, names[1], { dial });
  opened.push(second);
  return [first, second] as const;
}

async function untilConnections(count: number) {
  const metrics = async () => (await fetch(`${shard.site}/metrics`)).text();
  await eventually(async () => (await metrics()).includes(`\naushard_connections ${count}\n`));
}

// The others share this shard. It is no `before` hook, because uvu passes a suite whose hook throws.
test('each thread listens on a port of its own', async () => {
  createGm(data, 'Warden');
  shard = await startShardProcess(data, ['--set', 'net.gateways=2', '--set', `limits.connections=${MAX_CONNECTIONS}`]);
  worldPorts = shard.logs.find((line) => line.worldPorts).worldPorts;
  assert.equal([new Set(worldPorts).size, worldPorts[0]], [2, shard.ports.world]);
});

test.before.each(async () => {
  await Promise.all(opened.splice(0).map((each) => each.close()));
});

test.after(killShards);

test('login sends players to the thread with the fewest', async () => {
  const players = [];
  for (const name of ['Ann', 'Bob', 'Cat', 'Dan']) players.push(await join(name));
  assert.equal(
    players.map(({ thread }) => thread),
    [0, 1, 0, 1],
  );
  await Promise.all([players[1].close(), players[3].close()]);
  await untilConnections(2);
  assert.equal([(await join('Eve')).thread, (await join('Fay')).thread], [1, 1]);
});

test('players on two threads and on WebSocket see each other move and chat', async () => {
  await untilConnections(0);
  const players = [...(await joinApart('Ann', 'Bob')), await play(shard.webAddress, 'Webb')];
  opened.push(players[2]);
  for (const [index, actor] of players.entries()) {
    const { cid, self } = actor.model;
    const goal = { ...self.lastMove.to, x: self.lastMove.to.x + 200 * (index + 1) };
    actor.moveTo(goal);
    for (const witness of players.filter((other) => other !== actor)) {
      const seen = await witness.until(() => witness.model.characters.get(cid));
      await witness.until(() => groundDistance(seen.lastMove.to, goal) < 1);
      actor.talk.say(`number ${index} is off`);
      await hear(witness, `number ${index} is off`);
    }
  }
  assert.equal(
    players.flatMap(({ model }) => model.contradictions),
    [],
  );
});

test('a second login on another thread ends the first, and a kick reaches across threads', async () => {
  await untilConnections(0);
  const [first, second] = await joinApart('Twin', 'Twin');
  await first.channel.closed;
  assert.not.ok(await second.pickUp(1));
  await second.close();

  const [warden, rowdy] = await joinApart('Warden', 'Rowdy');
  await warden.until(() => warden.model.characters.get(rowdy.model.cid));
  warden.talk.say('/kick Rowdy too loud');
  await rowdy.channel.closed;
  assert.match(rowdy.model.chat.at(-1).text, 'too loud');
  await warden.until(() => warden.model.others('player').length === 0);
});

test('limits.connections counts every thread and the login port together, and frees what closes', async () => {
  await untilConnections(0);
  const open = (port: number) => Channel.open(`127.0.0.1:${port}`, { dial: dialTcp });
  for (let count = 0; count < MAX_CONNECTIONS; count++) opened.push(await open(worldPorts[count % 2]));
  await untilConnections(MAX_CONNECTIONS);
  // A thread learns of the limit from the tick's thread, so a handshake may finish first.
  for (const port of worldPorts)
    await open(port).then(
      ({ closed }) => closed,
      () => {},
    );
  assert.match(await refusalOf(open(shard.ports.login)), /closed/);
  for (const gateway of [1, 2, undefined])
    await shard.logged((line) => line.gateway === gateway && line.reason === 'limits.connections is reached');

  await opened.shift().close();
  await untilConnections(MAX_CONNECTIONS - 1);
  opened.push(await open(shard.ports.login));
});

test('SIGTERM saves the players of every thread, and exits 0', async () => {
  await untilConnections(0);
  const [warden, saver] = await joinApart('Warden', 'Saver');
  // A walk is saved only now and then, so it is the stop that has to save where these end.
  const goal = { ...saver.model.self.lastMove.to, z: saver.model.self.lastMove.to.z + 150 };
  for (const [walker, witness] of [
    [warden, saver],
    [saver, warden],
  ]) {
    const seen = await witness.until(() => witness.model.characters.get(walker.model.cid));
    walker.moveTo(goal);
    await witness.until(() => groundDistance(seen.lastMove.to, goal) < 1);
  }
  for (let ticks = 0; ticks < 20; ticks++) await saver.pickUp(1);
  assert.is(await shard.stop('SIGTERM'), process.platform === 'win32' ? null : 0);
  await Promise.all([warden.channel.closed, saver.channel.closed]);
  assert.equal(
    shard.logs.filter(({ level }) => level >= 50),
    [],
  );

  shard = await startShardProcess(data, ['--set', 'net.gateways=1']);
  for (const name of ['Warden', 'Saver'])
    assert.ok(groundDistance((await join(name)).model.self.lastMove.to, goal) < 1);
  await shard.stop();
});

test("a thread's port that is in use, or past the last, is one line and no hang", async () => {
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  const { port } = squatter.address() as AddressInfo;
  const start = (worldPort: number) =>
    aushard([
      'start',
      ...['net.gateways=2', `net.world_port=${worldPort}`, 'net.login_port=0', 'net.http_port=0'].flatMap((pair) => [
        '--set',
        pair,
      ]),
    ]);
  const [inUse, tooHigh] = [start(port), start(65_535)];
  squatter.close();
  assert.equal([inUse.status, tooHigh.status], [1, 2]);
  assert.match(inUse.stderr, new RegExp(`^error: cannot listen on 127.0.0.1:${port}: the port is in use.*\n$`));
  assert.match(tooHigh.stderr, /^error: .*net\.world_port.*\n$/);
});

test.run();
