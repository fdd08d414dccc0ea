// Who a request comes from, and how much of the shard one client can take.
import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { WebSocket } from 'ws';
import { readProxyHeader } from '../../src/roles/gateway/proxy-header.ts';
import { resolveSettings, siteOf } from '../../src/settings/resolve.ts';
import { originReader } from '../../src/web/proxies.ts';
import { range } from '../support/arena.ts';
import { eventually } from '../support/command-line.ts';
import { play } from '../support/socket-player.ts';
import { PASSWORD, refusalOf } from '../support/stepped-shard.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

const from = (address: string) => ({ headers: { 'x-forwarded-for': address } });
const get = async (shard, path, headers) =>
  (await once(request(shard.site + path, { headers, agent: false }).end(), 'response'))[0].resume();
const webSocketTo = (shard, options = {}) => new WebSocket(`ws://127.0.0.1:${shard.ports.http}/ws/login`, options);

test(
  'behind a proxy on this host that is not named, nobody is local, and a stranger cannot lock the GM out',
  withWebShard(async (shard) => {
    await shard.setUpGm();
    assert.is((await get(shard, '/metrics', {})).statusCode, 200);
    for (const headers of [
      from('192.0.2.1').headers,
      from('127.0.0.1').headers,
      { forwarded: 'for=_hidden' },
      { 'x-real-ip': '192.0.2.1' },
      { via: '1.1 proxy' },
      { host: 'play.example.org' },
    ])
      assert.is((await get(shard, '/metrics', headers)).statusCode, 403, JSON.stringify(headers));

    const logIn = (password, options) => outcomeOf(shard.post('/login', shard.fieldsFor('Admin', password), options));
    const [stranger, nameless] = [from('192.0.2.1'), { headers: { via: '1.1 proxy' } }];
    for (const _ of range(10)) await logIn('a wrong guess', stranger);
    assert.equal([await logIn(PASSWORD, stranger), await logIn(PASSWORD, from('192.0.2.2'))], [429, '303 /play']);
    for (const _ of range(10)) await logIn('a wrong guess', nameless);
    assert.is(await logIn(PASSWORD, nameless), '303 /play');

    const register = (address) =>
      shard.roles.realm.signIn({ account: 'newcomer', password: PASSWORD, address, connection: 1 });
    assert.equal([(await register('192.0.2.3')).ok, (await register('127.0.0.1')).ok], [false, true]);
  }),
);

test('a forwarded address is read with or without its port', () => {
  const originOf = originReader(resolveSettings({ 'net.trusted_proxies': ['10.0.0.0/8'] }));
  const addressOf = (headers) => originOf({ headers, socket: { remoteAddress: '10.0.0.1' } } as any).address;
  assert.equal(
    [
      '203.0.113.7:5100',
      '[2001:db8::7]:5100',
      '[2001:db8::7]',
      '2001:db8::7',
      '192.0.2.1, 203.0.113.7:1, 10.0.0.2:80',
      'junk',
    ].map((hops) => addressOf(from(hops).headers)),
    ['203.0.113.7', '2001:db8::7', '2001:db8::7', '2001:db8::7', '203.0.113.7', '10.0.0.1'],
  );
  assert.is(addressOf({ forwarded: 'for=192.0.2.1, proto=https;for="[2001:db8::7]:1"' }), '2001:db8::7');
});

test('a PROXY header may name no address, but not a wrong one', () => {
  const binary = (...bytes) => Buffer.from([...Buffer.from('\r\n\r\n\0\r\nQUIT\n'), ...bytes]);
  assert.equal(readProxyHeader(binary(0x21, 0, 0, 0)), { size: 16 });
  assert.equal(readProxyHeader(Buffer.from('PROXY TCP6 2001:db8::7 ::1 1 2\r\n')), {
    size: 32,
    address: '2001:db8::7',
  });
  const lines = [
    'JUNK 192.0.2.1',
    'TCP4 192.0.2.1',
    'TCP6 192.0.2.1 192.0.2.2 1 2',
    'TCP4 192.0.2.1 192.0.2.2 1 65536',
  ];
  const headers = [
    ...lines.map((line) => Buffer.from(`PROXY ${line}\r\n`)),
    binary(0x21, 0x11, 0, 4, 1, 2, 3, 4),
    binary(0x21, 0x41, 0, 0),
    binary(0x22, 0, 0, 0),
  ];
  for (const header of headers) assert.throws(() => readProxyHeader(header), /PROXY header/);
});

test('closing sign-up, or a public address, turns off registering by default', () => {
  const registers = (given) => resolveSettings(given)['auth.auto_register'];
  assert.equal(
    [
      {},
      { 'auth.sign_up': false },
      { 'net.public_url': 'https://play.example.org' },
      { 'auth.sign_up': false, 'auth.auto_register': true },
    ].map(registers),
    [true, false, false, true],
  );
  assert.is(
    siteOf(resolveSettings({ 'net.public_url': 'https://play.example.org/' }), 11_080),
    'https://play.example.org',
  );
});

test(
  'a WebSocket opens only for a program, or for a page of this site',
  withWebShard(
    async (shard) => {
      const outcomes = [];
      for (const origin of [undefined, shard.site, 'https://play.example.org', 'https://evil.example', 'null'])
        outcomes.push(await refusalOf(once(webSocketTo(shard, { origin }), 'open')));
      assert.equal(outcomes, [
        ...range(3).map(() => 'accepted'),
        ...range(2).map(() => 'Unexpected server response: 403'),
      ]);
    },
    { 'net.public_url': 'https://play.example.org' },
  ),
);

test(
  'an offer of HTTP/2 is ignored, and an idle connection outlasts those of a proxy',
  withWebShard(async (shard) => {
    const offer = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': 'AAMAAABk' };
    assert.is((await get(shard, '/healthz', offer)).statusCode, 200);
    assert.is((await get(shard, '/healthz', { connection: 'keep-alive' })).headers['keep-alive'], 'timeout=130');
  }),
);

test(
  'idle connections make way for a new one from the same address, and busy ones do not',
  withWebShard(
    async (shard) => {
      const open = async (text) => {
        const socket = connect(shard.ports.http, '127.0.0.1').on('error', () => {});
        await once(socket, 'connect');
        socket.write(text);
        return socket;
      };
      const visit = async () => {
        const socket = await open('GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n');
        return new Promise((resolve) => socket.on('data', () => resolve(true)).on('close', () => resolve(false)));
      };
      for (const _ of range(4)) assert.ok(await visit());
      const busy = [await open('GET'), await open('GET')];
      assert.not.ok(await visit());
      for (const socket of busy) socket.destroy();
    },
    { 'net.trusted_proxies': ['10.0.0.1'], 'limits.per_address': 2 },
  ),
);

test(
  'a few pipelined requests are answered, and a flood is cut off',
  withWebShard(async (shard) => {
    const pipeline = (count) => {
      const socket = connect(shard.ports.http, '127.0.0.1').on('error', () => {});
      let received = '';
      socket
        .on('data', (chunk) => (received += chunk))
        .write('GET /login HTTP/1.1\r\nHost: localhost\r\n\r\n'.repeat(count));
      return { socket, answers: () => received.split('HTTP/1.1 200').length - 1 };
    };
    const [few, flood] = [pipeline(20), pipeline(30_000)];
    await eventually(() => few.answers() === 20 && flood.socket.destroyed);
    assert.ok(flood.answers() <= 32 && shard.roles.limitHits.http_requests_per_second > 0);
  }),
);

test(
  'an address that asks too often gets 429, and its neighbour does not',
  withWebShard(
    async (shard) => {
      const statuses = await Promise.all(
        range(30).map(async () => (await get(shard, '/login', from('192.0.2.1').headers)).statusCode),
      );
      assert.ok(statuses.includes(200) && statuses.includes(429));
      assert.is((await get(shard, '/login', from('192.0.2.2').headers)).statusCode, 200);
    },
    { 'limits.http_requests_per_second': 1 },
  ),
);

const FREE_FRAMES = {
  pings: (socket) => socket.ping(),
  pongs: (socket) => socket.pong(),
  'empty messages': (socket) => socket.send(Buffer.alloc(0)),
  'empty fragments': (socket) => socket.send(Buffer.alloc(0), { fin: false }),
};

for (const [name, send] of Object.entries(FREE_FRAMES)) {
  test(
    `a WebSocket's ${name} count against its packets`,
    withWebShard(
      async (shard) => {
        const socket = webSocketTo(shard).on('error', () => {});
        await once(socket, 'open');
        for (const _ of range(10_000)) send(socket);
        await eventually(() => socket.readyState === WebSocket.CLOSED);
        assert.is(shard.roles.limitHits.packets_per_second, 1);
      },
      { 'limits.packets_per_second': 5 },
    ),
  );
}

const recorded = [];
const journal = { packet: (_, { length }) => recorded.push(length), command() {}, scripts() {}, beforeTick() {} };

test(
  'a large packet counts as many, and a line that the rules drop is not recorded',
  withWebShard(
    async (shard) => {
      const player = await play(shard.address, 'Windbag');
      for (const _ of range(20)) player.talk.say('x'.repeat(32_000));
      await eventually(() => player.channel.ending);
      assert.equal(
        [shard.roles.limitHits.packets_per_second, recorded.length > 0, Math.max(...recorded) < 1_000],
        [1, true, true],
      );
    },
    {},
    { journal },
  ),
);

test.run();
