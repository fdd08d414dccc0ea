import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { circle } from '../../src/base/shape.ts';
import { MAP_WORDS, MapMark } from '../../src/contracts/inspector.ts';
import { Ticker, TickFailure } from '../../src/deploy/ticker.ts';
import { DANGER_PREFIX, decodeDanger } from '../../src/protocols/aupacket/codec/danger.ts';
import { changeAccount } from '../../src/roles/realm/accounts.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { range } from '../support/arena.ts';
import { tempFolder } from '../support/folders.ts';
import { nearestMonster } from '../support/hunting.ts';
import { play } from '../support/socket-player.ts';
import { starter, withShard } from '../support/stepped-shard.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

const READS = ['status', 'map', 'entity/1073741835', 'players', 'slow-ticks', 'suspects', 'history?item=1-1'].map(
  (route) => `/console/api/${route}`,
);
const command = (line, options = {}) => ({ method: 'POST', body: JSON.stringify({ line }), ...options });

test(
  'without a sign-in of a GM every console route refuses, and a demotion counts at once',
  withWebShard(async (shard) => {
    const gm = await shard.setUpGm();
    const outcomesFor = (cookie) =>
      Promise.all(
        [
          ...['/console', ...READS].map((path) => shard.request(path, { cookie })),
          shard.request('/console/api/command', command('/SetExp 2', { cookie })),
        ].map(outcomeOf),
      );
    assert.equal(await outcomesFor(undefined), ['303 /login?next=console', ...range(8).map(() => 401)]);
    assert.equal(
      await outcomesFor(await shard.signUp('alice')),
      range(9).map(() => 403),
    );
    assert.is(shard.roles.zone.world.rates.exp, 1);
    assert.equal(
      await outcomesFor(gm),
      range(9).map(() => 200),
    );
    await changeAccount(shard.roles.store, 'admin', { gmLevel: 0 });
    assert.equal(
      await outcomesFor(gm),
      range(9).map(() => 403),
    );
    for (const path of ['/console/', '/console/api/status/', '/console/api/nothing', '/%63onsole/api/status']) {
      assert.ok([401, '303 /login?next=console'].includes(await outcomeOf(shard.request(path))), path);
    }
  }),
);

test(
  'a moderator gets only the routes and fields that its commands allow, and not with a password that a game has sent',
  withWebShard(
    async (shard) => {
      const [gm, mod] = [await shard.setUpGm(), await shard.signUp('mod')];
      const player = await play(shard.address, 'Ann');
      const read = async (route, cookie = mod) => (await shard.request(`/console/api/${route}`, { cookie })).json();
      const entity = `entity/${player.model.cid}`;
      const ofFirst = ['status', 'map', 'layout', entity, 'players', 'sanctions/mutes', 'economy/richest'];
      const ofSecond = ['suspects', 'guilds', 'economy/transfers?days=7'];
      const ofTop = ['slow-ticks', 'history?item=1-1', 'sanctions/bans', 'sanctions/addressBans', 'audit', 'clips'];
      const open = async () => {
        const routes = [...ofFirst, ...ofSecond, ...ofTop, 'clips/1/download', '%61udit', 'audit/'];
        const answers = routes.map((route) => outcomeOf(shard.request(`/console/api/${route}`, { cookie: mod })));
        return (await Promise.all(answers)).flatMap((status, at) => (status === 403 ? [] : [routes[at]]));
      };
      await changeAccount(shard.roles.store, 'mod', { gmLevel: 1 });
      assert.equal(await open(), ofFirst);
      await changeAccount(shard.roles.store, 'mod', { gmLevel: 2 });
      assert.equal(await open(), [...ofFirst, ...ofSecond]);

      assert.equal(Object.keys((await read(entity)).components).sort(), ['Position', 'Stats', 'Vitals']);
      assert.ok((await read(entity, gm)).components.Inventory);
      assert.is((await read('players')).rows[0].account, '');
      assert.match((await read('players', gm)).rows[0].account, /ann/i);
      assert.equal([(await read('status')).scripts, (await read('status', gm)).scripts.length > 0], [[], true]);
      const minted = await shard.request('/console/api/command', command('/money 5 Ann', { cookie: mod }));
      assert.equal(await minted.json(), { ok: false, lines: ['/money needs GM level 3.'] });

      await changeAccount(shard.roles.store, 'mod', { isPasswordExposed: true });
      assert.equal(await open(), []);
      await player.close();
    },
    { 'gm.guild_master': 2, 'gm.transfers': 2 },
    { behaviourFolders: [join(STARTER_CONTENT, 'behaviours')] },
  ),
);

test(
  'every request that changes something refuses another origin',
  withWebShard(async (shard) => {
    const cookie = await shard.setUpGm();
    const strangers = [
      { origin: 'http://evil.example' },
      { origin: 'null' },
      { origin: 'http://127.0.0.1:1' },
      { 'sec-fetch-site': 'same-site' },
    ];
    for (const headers of strangers) {
      for (const path of ['/signup', '/login', '/logout', '/play/pass', '/setup/key']) {
        assert.is(await outcomeOf(shard.post(path, shard.fieldsFor('Admin'), { cookie, headers })), 403, path);
      }
      assert.is(await outcomeOf(shard.request('/console/api/command', command('/SetExp 2', { cookie, headers }))), 403);
    }
    const own = await shard.request(
      '/console/api/command',
      command('/GetExp', { cookie, headers: { origin: shard.site } }),
    );
    assert.equal(await own.json(), { ok: true, lines: ['The exp rate is 1.'] });
    for (const body of ['', 'null', '{"line":5}', '{"line":"hello"}']) {
      assert.is(await outcomeOf(shard.request('/console/api/command', { method: 'POST', body, cookie })), 400);
    }
  }),
);

const scripts = tempFolder();
writeFileSync(join(scripts, 'broken.ts'), 'const = 1;');
writeFileSync(
  join(scripts, 'stomp.ts'),
  `import { defineBehaviour } from 'aushard';
  export default defineBehaviour({ name: 'stomp', monsters: [450], params: { big: 10n }, state: { stomps: 0 }, timers: ['later'], phases: [{ fromHealth: 1 }],
    run({ events, state, timers, act }) {
      for (const me of events.engaged) {
        state.of(me).stomps++;
        timers.later.once(me, 60_000);
        act.telegraph(me, { at: { x: 5, z: 6 }, radius: 300, windUpMs: 1_500 });
      }
    } });`,
);

test(
  "the console sees a fight's threat and behaviour state, and only add-on clients get its telegraph's area",
  withWebShard(
    async (shard) => {
      const cookie = await shard.setUpGm();
      const read = async (path) => (await shard.request(`/console/api/${path}`, { cookie })).json();
      const [ann, plain] = [await play(shard.address, 'Ann', { software: 'test' }), await play(shard.address, 'Plain')];
      const { cid } = nearestMonster(ann, 450);
      ann.attack(cid);
      const mark = await ann.until(() => ann.model.addOns[0]);
      await plain.until(() => plain.model.chat.length > 0);
      assert.equal(
        [mark.prefix, mark.senderCid, decodeDanger(mark.payload), plain.model.addOns],
        [
          DANGER_PREFIX,
          cid,
          { ...circle({ x: 5, z: 6 }, 300), windUpMs: 1_500, lingerMs: 0, isHarmless: 0, id: 1 },
          [],
        ],
      );

      const { components, threats, behaviours } = await read(`entity/${cid}`);
      assert.equal([components.Monster.spawn, threats.map(({ name }) => name)], ['anchorville_furrow_grub', ['Ann']]);
      assert.equal(
        { ...behaviours[0], timersMs: Object.keys(behaviours[0].timersMs) },
        { name: 'stomp', state: { stomps: 1 }, params: { big: '10n' }, phase: 1, timersMs: ['later'] },
      );
      const found = await read('players?search=LAI');
      assert.equal(
        [
          found.online,
          found.rows.map(({ name }) => name),
          (await read(`entity/${ann.model.cid}`)).components.Inventory['worn 10'],
        ],
        [2, ['Plain'], '1 × Militia Blade'],
      );

      const status = await read('status');
      assert.equal(
        [status.scripts.map(({ name, monsters }) => [name, monsters]), status.brokenFiles.map(({ line }) => line)],
        [[['stomp', 12]], [1]],
      );
      const last = status.samples.at(-1);
      assert.ok(
        last.players === 2 &&
          last.meanTickMs > 0 &&
          last.sectionsMs.stomp > 0 &&
          status.samples.some((sample) => sample.bytesOutPerSecond > 0),
      );
      assert.not((await read(`status?after=${last.at}`)).samples.some(({ at }) => at <= last.at));
      assert.is(await outcomeOf(shard.request('/console/api/entity/999', { cookie })), 404);
    },
    {},
    { behaviourFolders: [scripts] },
  ),
);

test(
  'the map comes in pages that hold each entity once, one question is answered in a tick, and the queue has a bound',
  withShard(
    async (shard) => {
      const ann = await shard.join('Ann');
      const { ask } = shard.zone.inspector;
      const marks = new Map();
      let [pages, entries] = [0, 0];
      for (let from = 0; from > 0 || pages === 0; pages++) {
        const { words, next } = await shard.run(ask('map', { from }));
        for (let at = 0; at < words.length; at += MAP_WORDS, entries++)
          marks.set(words[at], [new Float32Array(words.buffer)[at + 1], words[at + 3]]);
        from = next;
      }
      assert.equal(
        [pages, entries, marks.size, marks.get(ann.model.cid)],
        [5, 20_017, 20_017, [-475_955, MapMark.player]],
      );

      const outcomes = [];
      for (const _ of range(101))
        ask('overview', {}).then(
          () => outcomes.push('answered'),
          () => outcomes.push('busy'),
        );
      await shard.step(100);
      assert.equal(outcomes, ['busy', 'answered', 'answered']);
    },
    {},
    {
      content: {
        ...starter,
        spawnPoints: range(2).map((index) => ({
          ...starter.spawnPoints[3],
          position: { x: index, y: 0, z: 0 },
          count: 10_000,
        })),
      },
    },
  ),
);

test(
  'the whole map comes in one response, and a reader may hang up halfway',
  withWebShard(
    async (shard) => {
      const cookie = await shard.setUpGm();
      await (await shard.request('/console/api/map', { cookie })).body.cancel();
      const words = new Int32Array(await (await shard.request('/console/api/map', { cookie })).arrayBuffer());
      assert.equal(
        [new Set(words.filter((_, at) => at % MAP_WORDS === 0)).size, shard.logs.filter(({ level }) => level >= 40)],
        [10_016, []],
      );
    },
    {},
    { content: { ...starter, spawnPoints: [{ ...starter.spawnPoints[3], count: 10_000 }] } },
  ),
);

test(
  '/metrics has the tick, each system and the players, and needs the token if there is one',
  withWebShard(
    async (shard) => {
      const ann = await play(shard.address, 'Ann');
      await ann.pickUp(1);
      const fetchWith = (authorization) => shard.request('/metrics', { headers: authorization && { authorization } });
      assert.equal(
        await Promise.all(
          [undefined, 'Bearer wrong', 'secret', 'Basic secret'].map((shown) => outcomeOf(fetchWith(shown))),
        ),
        [401, 401, 401, 401],
      );
      const response = await fetchWith('Bearer secret');
      const text = await response.text();
      assert.match(response.headers.get('content-type'), /^text\/plain; version=0\.0\.4/);
      for (const line of [
        /^aushard_tick_seconds_count [1-9]/m,
        /^aushard_system_seconds_sum{system="visibility"} 0\.\d*[1-9]/m,
        /^aushard_players 1$/m,
        /^aushard_sent_bytes_total [1-9]/m,
      ]) {
        assert.match(text, line);
      }
    },
    { 'metrics.token': 'secret' },
  ),
);

test('/metrics is open without a token only on loopback with no proxy in front', async () => {
  for (const [settings, status] of [
    [{}, 200],
    [{ 'net.trusted_proxies': ['127.0.0.1'] }, 403],
  ] as const) {
    await withWebShard(async (shard) => assert.is(await outcomeOf(shard.request('/metrics')), status), settings)();
  }
});

test(
  '/healthz and the assets answer anyone, under a policy that lets nothing load from elsewhere',
  withWebShard(async (shard) => {
    const paths = ['/healthz', '/assets/play.js', '/assets/..%2Fsrc%2Fcli%2Fmain.js', '/nothing', '/ws/login'];
    assert.equal(await Promise.all(paths.map((path) => outcomeOf(shard.request(path)))), [200, 200, 404, 404, 426]);
    const { headers } = await shard.request('/assets/door.css');
    assert.equal([headers.get('content-type'), headers.get('content-encoding')], ['text/css; charset=utf-8', 'gzip']);
    assert.match(headers.get('content-security-policy'), /^default-src 'self'/);
    assert.is(
      await outcomeOf(shard.request('/assets/door.css', { headers: { 'if-none-match': headers.get('etag') } })),
      304,
    );
  }),
);

test('a ticker is advancing only between its start and its stop', () => {
  const ticker = new Ticker(50, () => {});
  const states = [ticker.isAdvancing()];
  for (const change of ['start', 'stop']) {
    ticker[change]();
    states.push(ticker.isAdvancing());
  }
  assert.equal(states, [false, true, false]);
});

test('a tick that throws is told from any other error, since it alone must end the shard', () => {
  const ticker = new Ticker(50, () => assert.unreachable('broken'));
  assert.throws(
    () => ticker.start(),
    (error) => error instanceof TickFailure && error.cause.message === 'broken',
  );
});

test(
  'the console cannot ban the address that it is used from',
  withWebShard(async (shard) => {
    const cookie = await shard.setUpGm();
    const response = await shard.request('/console/api/command', command('/banip 127.0.0.0/8', { cookie }));
    assert.equal(await response.json(), { ok: false, lines: ['You cannot ban your own address.'] });
  }),
);

test.run();
