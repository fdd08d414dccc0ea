// Bad clients on real sockets. `bench swarm --abuse` measures what they cost the tick.
import { once } from 'node:events';
import { connect } from 'node:net';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { WebSocket } from 'ws';
import { dialTcp } from '../../src/client/tcp.ts';
import { readProxyHeader } from '../../src/roles/gateway/proxy-header.ts';
import { fromHex } from '../support/bytes.ts';
import { aushard, eventually, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { play } from '../support/socket-player.ts';
import { refusalOf } from '../support/stepped-shard.ts';

const test = suite('bad clients');
test.after.each(killShards);

const start = (data: string, settings) =>
  startShardProcess(
    data,
    Object.entries({ 'auth.argon2_memory_kib': 8, ...settings }).flatMap((pair) => ['--set', pair.join('=')]),
  );

/** Resolves when the shard has closed it. */
function untilClosed(port: number, bytes: Uint8Array | string = '') {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  socket.resume().write(bytes);
  return new Promise((resolve) => socket.on('close', resolve));
}

async function hitsOf({ site }) {
  const text = await (await fetch(`${site}/metrics`, { headers: { authorization: 'Bearer token' } })).text();
  const lines = [...text.matchAll(/^aushard_limit_hits_total\{limit="(\w+)"\} ([1-9]\d*)$/gm)];
  return Object.fromEntries(lines.map(([, limit, count]) => [limit, Number(count)]));
}

test('each is closed alone, and counted in the metrics, on a gateway process too', async () => {
  const shard = await start(tempFolder(), {
    'net.gateways': 1,
    'limits.handshake_seconds': 3,
    'limits.packets_per_second': 50,
  });
  const [ann, flooder] = [await play(shard.address, 'Ann'), await play(shard.address, 'Flooder')];
  for (let sent = 0; sent < 5_000; sent++) flooder.keepAlive();
  const sendOnWebSocket = async (hex: string) => {
    const socket = new WebSocket(shard.webAddress).on('error', () => {});
    const [[response]] = await Promise.all([once(socket, 'upgrade'), once(socket, 'open')]);
    response.socket.write(fromHex(hex));
    await once(socket, 'close');
  };
  const body = new URLSearchParams({ username: 'x'.repeat(9_000) });
  assert.is((await fetch(`${shard.site}/login`, { method: 'POST', body })).status, 413);
  await Promise.all([
    flooder.channel.closed,
    untilClosed(shard.ports.world, fromHex('b1ffffffff')),
    ...Object.values(shard.ports).map((port) => untilClosed(port)),
    sendOnWebSocket('82ff000000010000000000000000'),
    sendOnWebSocket('ff8000000000'),
  ]);
  const expected = { frame_bytes: 2, packets_per_second: 1, handshake_seconds: 3, http_body_bytes: 1 };
  await eventually(async () => Object.values(await hitsOf(shard)).reduce((sum, count) => sum + count, 0) >= 7);
  assert.equal([await hitsOf(shard), await ann.pickUp(1)], [expected, false]);
});

test('behind a proxy, limits and bans see the real address, over TCP, WebSocket and HTTP', async () => {
  const data = tempFolder();
  const proxied = { 'net.trusted_proxies': '127.0.0.1', 'net.proxy_protocol': true, 'net.gateways': 1 };
  const shard = await start(data, {
    ...proxied,
    'auth.auto_register': true,
    'limits.per_address': 3,
    'metrics.token': 'token',
  });
  const via = (address: string) => ({
    async dial(to, events) {
      const stream = await dialTcp(to, events);
      stream.send(Buffer.from(`PROXY TCP4 ${address} 127.0.0.1 5000 11002\r\n`));
      return stream;
    },
  });
  const headersOf = (address: string) => ({ headers: { 'x-forwarded-for': address } });
  const statusFor = async (address: string) => (await fetch(`${shard.site}/login`, headersOf(address))).status;
  const [ann, bea] = [
    await play(shard.address, 'Ann', via('192.0.2.1')),
    await play(shard.address, 'Bea', via('192.0.2.2')),
  ];
  const webSocket = new WebSocket(shard.webAddress, headersOf('192.0.2.1'));
  await once(webSocket, 'open');

  const webSocketClosed = once(webSocket, 'close');
  assert.is(
    (await aushard(['address', 'ban', '192.0.2.1', '--minutes', '5', '--reason', 'bots', '--data', data])).status,
    0,
  );
  await Promise.all([ann.channel.closed, webSocketClosed]);
  assert.is(await refusalOf(play(shard.address, 'Ann', via('192.0.2.1'))), 'the connection was closed');
  assert.equal([await statusFor('192.0.2.1'), await statusFor('192.0.2.2'), await bea.pickUp(1)], [403, 200, false]);
  assert.match((await aushard(['address', 'list', '--data', data])).stdout, /^192.0.2.1 +until \S+: bots\n$/);

  const fromOneHouse = [1, 2, 3, 4].map(() => untilClosed(shard.ports.login, 'PROXY TCP4 192.0.2.3 127.0.0.1 1 2\r\n'));
  await Promise.race(fromOneHouse);
  // A gateway process reports its counts a tick later.
  await eventually(async () => (await hitsOf(shard)).per_address);
  assert.equal(await hitsOf(shard), { per_address: 1 });
  assert.is(await refusalOf(play(shard.address, 'Direct')), 'the connection was closed');
  await shard.logged(({ reason }) => reason?.includes('no PROXY header'));
});

test('a PROXY header of either version is read only once it is whole', () => {
  const binary = (hex: string) => Buffer.concat([Buffer.from('\r\n\r\n\0\r\nQUIT\n'), fromHex(hex)]);
  for (const [header, address] of [
    [Buffer.from('PROXY TCP6 2001:db8::1 ::1 5000 11002\r\n'), '2001:db8::1'],
    [Buffer.from('PROXY UNKNOWN\r\n'), undefined],
    [binary('2111000cc00002017f00000113882afa'), '192.0.2.1'],
    [binary(`2121002420010db8${'00'.repeat(11)}01${'00'.repeat(20)}`), '2001:0db8:0000:0000:0000:0000:0000:0001'],
    [binary('20000000'), undefined],
  ]) {
    for (let length = 0; length < header.length; length++)
      assert.is(readProxyHeader(header.subarray(0, length)), undefined);
    const read = readProxyHeader(Buffer.concat([header, fromHex('d614')]));
    assert.equal([read.size, read.address], [header.length, address]);
  }
  for (const bad of [
    'GET /',
    'PROXY TCP4 nowhere\r\n',
    `PROXY ${'x'.repeat(200)}`,
    binary('21110002c000'),
    binary('31110000'),
  ])
    assert.throws(() => readProxyHeader(Buffer.from(bad)), /PROXY header/);
});

test.run();
