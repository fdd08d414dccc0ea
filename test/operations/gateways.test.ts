import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { Channel } from '../../src/client/channel.ts';
import { groundDistance } from '../../src/client/seen.ts';
import { dialTcp } from '../../src/client/tcp.ts';
import { gatewayCount } from '../../src/deploy/gateways/gateway-pool.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { eventually, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { createGm, hear, play } from '../support/socket-player.ts';

const test = suite('gateway processes');
const MAX_CONNECTIONS = 8;
const data = tempFolder();
let shard: Awaited<ReturnType<typeof startShardProcess>>;
const opened: { close(): Promise<void> }[] = [];

async function join(name: string, address = shard.address) {
  const player = await play(address, name);
  opened.push(player);
  return player;
}

/** Two players, on a gateway each, unless the first one's login connection is still closing. */
const joinApart = async (...names: [string, string]) => [await join(names[0]), await join(names[1])] as const;

const pidsOf = ({ logs }) => logs.find((line) => line.pids).pids;

function isRunning(pid: number) {
  try {
    // An orphan that nobody has reaped is not running.
    return (
      process.kill(pid, 0) && !(process.platform === 'linux' && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}

async function untilConnections(count: number) {
  const metrics = async () => (await fetch(`${shard.site}/metrics`)).text();
  await eventually(async () => (await metrics()).includes(`\naushard_connections ${count}\n`));
}

// The others share this shard. It is no `before` hook, because uvu passes a suite whose hook throws.
test('by default there is a gateway for every two cores, up to four', () => {
  assert.equal(
    [1, 2, 3, 4, 64].map((cores) => gatewayCount(resolveSettings(), cores)),
    [0, 1, 1, 2, 4],
  );
  assert.is(gatewayCount(resolveSettings({ 'net.gateways': 0 }), 8), 0);
});

test('the log names the processes', async () => {
  await createGm(data, 'Warden');
  const settings = ['net.gateways=2', `limits.connections=${MAX_CONNECTIONS}`];
  shard = await startShardProcess(
    data,
    settings.map((pair) => `--set=${pair}`),
  );
  assert.equal(pidsOf(shard).map(isRunning), [true, true]);
});

test.before.each(async () => {
  await Promise.all(opened.splice(0).map((each) => each.close()));
});

test.after(killShards);

test('sign-ins and players, over TCP and WebSocket, are spread over the gateways', async () => {
  for (const [index, name] of ['Ann', 'Bob', 'Cat', 'Dan'].entries()) {
    await join(name, index % 2 ? shard.address : shard.webAddress);
    await untilConnections(index + 1);
  }
  await Promise.all(opened.splice(0).map((each) => each.close()));
  const closings = () => shard.logs.filter(({ msg }) => msg === 'connection closed');
  await eventually(() => closings().length === 4);
  assert.equal(new Set(closings().map(({ gateway }) => gateway)), new Set([1, 2]));
});

test('players on two gateways and on WebSocket see each other move and chat', async () => {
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

test('a second login on another gateway ends the first, and a kick reaches across gateways', async () => {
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

test('limits.connections counts every gateway together, and frees what closes', async () => {
  await untilConnections(0);
  const open = (port: number) => Channel.open(`127.0.0.1:${port}`, { dial: dialTcp });
  for (let count = 0; count < MAX_CONNECTIONS; count++) opened.push(await open(shard.ports.world));
  await untilConnections(MAX_CONNECTIONS);
  // A gateway learns of the limit from the tick's thread, so a handshake may finish first.
  await open(shard.ports.login).then(
    ({ closed }) => closed,
    () => {},
  );
  await shard.logged((line) => line.reason === 'limits.connections is reached');

  await opened.shift().close();
  await untilConnections(MAX_CONNECTIONS - 1);
  opened.push(await open(shard.ports.login));
});

test('SIGTERM saves the players of every gateway, and exits 0', async () => {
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
  // As systemd and a terminal do.
  if (process.platform !== 'win32') for (const pid of pidsOf(shard)) process.kill(pid, 'SIGTERM');
  await saver.pickUp(1);
  assert.is(await shard.stop('SIGTERM'), process.platform === 'win32' ? null : 0);
  await Promise.all([warden.channel.closed, saver.channel.closed]);
  assert.equal(
    shard.logs.filter(({ level }) => level >= 50),
    [],
  );

  assert.equal(pidsOf(shard).map(isRunning), [false, false]);

  shard = await startShardProcess(data, ['--set=net.gateways=1', '--set=gm.money=0']);
  for (const name of ['Warden', 'Saver'])
    assert.ok(groundDistance((await join(name)).model.self.lastMove.to, goal) < 1);
});

test('when a gateway dies, its players are saved and can come straight back, and another takes its place', async () => {
  const eve = await join('Eve');
  await eve.talk.command('/money 9');
  const [pid] = pidsOf(shard);
  if (process.platform !== 'win32') process.kill(pid, 'SIGSTOP');
  // One is on its way to the gateway, and the other waits behind it.
  const late = [0, 1].map(() =>
    connect(shard.ports.world, '127.0.0.1')
      .on('error', () => {})
      .resume(),
  );
  await Promise.all(late.map((socket) => once(socket, 'connect')));
  await fetch(`${shard.site}/healthz`);
  process.kill(pid, 'SIGKILL');
  await eve.channel.closed;
  if (process.platform !== 'win32') await eventually(() => late.every(({ destroyed }) => destroyed));
  await shard.logged(({ msg }) => msg.includes('gateway process failed'));
  assert.is((await join('Eve')).model.self.gold, 9);
  await eventually(async () => {
    await (await join('Fay')).close();
    return shard.logs.some(({ character, gateway }) => character === 'Fay' && gateway === 1);
  });
});

test('R-RECONNECT-2: a player resumes after it hangs up, beside its open connection, and after its gateway fails', async () => {
  await shard.stop();
  shard = await startShardProcess(data, ['--set=net.gateways=1', '--set=limits.reconnect_seconds=60']);
  let ann = await join('Ann');
  const items = structuredClone(ann.model.inventory());
  const killGateway = async () => {
    process.kill(pidsOf(shard)[0], 'SIGKILL');
    await shard.logged(({ msg }) => msg.includes('gateway process failed'));
  };
  for (const drop of [() => ann.close(), async () => {}, killGateway]) {
    const former = ann;
    await drop();
    ann = await former.resume('Ann', { dial: dialTcp });
    opened.push(ann);
    await Promise.all([former.channel.closed, ann.pickUp(1)]);
    assert.equal([ann.model.inventory(), ann.model.contradictions], [items, []]);
  }
  assert.is(await shard.stop(), process.platform === 'win32' ? null : 0);
});

test('a flood of sockets on their way to a stalled gateway keeps nobody out', async () => {
  if (process.platform === 'win32') return;
  await shard.stop();
  shard = await startShardProcess(data, ['--set=net.gateways=1']);
  process.kill(pidsOf(shard)[0], 'SIGSTOP');
  const flood = Array.from({ length: 150 }, () => connect(shard.ports.world, '127.0.0.1').on('error', () => {}));
  try {
    await Promise.all(flood.map((socket) => once(socket, 'connect')));
    await eventually(async () =>
      /^aushard_connections [1-9]/m.test(await (await fetch(`${shard.site}/metrics`)).text()),
    );
    assert.is((await join('Ann')).model.self.name, 'Ann');
  } finally {
    process.kill(pidsOf(shard)[0], 'SIGCONT');
    for (const socket of flood) socket.destroy();
  }
});

test('a gateway does not outlive a shard that is killed', async () => {
  await shard.stop();
  shard = await startShardProcess(data, ['--set=net.gateways=1']);
  const ann = await join('Ann');
  await shard.stop('SIGKILL');
  await ann.channel.closed;
  await eventually(() => !isRunning(pidsOf(shard)[0]));
});

test.run();
