import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { placeOf } from '../../src/protocols/dfc/adapter/places.ts';
import { aushard, json, killShards, startShardProcess } from '../support/command-line.ts';
import { dfcKey, hearDfc, playDfc } from '../support/dfc.ts';
import { tempFolder } from '../support/folders.ts';
import { hear, play } from '../support/socket-player.ts';
import { outcomeOf, withWebShard } from '../support/web-shard.ts';

test.after.each(killShards);

const isAt = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 0.01;

test(
  'a key is given to a signed-in account of this site, and to nobody else',
  withWebShard(
    async (shard) => {
      const { key, ...rest } = await dfcKey(shard.site, 'Ada');
      assert.ok(Number.isInteger(key) && key > 0 && key < 2 ** 32);
      assert.equal(rest, { host: '127.0.0.1', port: shard.ports.dfc, expiresInSeconds: 60 });
      for (const cookie of [undefined, 'aushard_session=00']) {
        const response = await shard.post('/dfc/key', {}, { cookie });
        assert.is(response.status, 401);
        assert.match(((await response.json()) as any).error, 'sign in first');
      }
      const cookie = await shard.cookieFrom('/login', 'Ada');
      assert.is(await outcomeOf(shard.post('/dfc/key', {}, { cookie, headers: { origin: 'http://a.example' } })), 403);
      assert.is(await outcomeOf(shard.request('/dfc/key', { cookie })), 404);
    },
    { 'dfc.port': 0 },
  ),
);

test(
  'without dfc.port there is no port and no key',
  withWebShard(async (shard) => {
    assert.is(shard.ports.dfc, undefined);
    assert.is(await outcomeOf(shard.post('/dfc/key', {}, { cookie: await shard.signUp('Ada') })), 404);
  }),
);

test('a DFC and an AuPacket client see each other move, talk and leave, and the recording replays', async () => {
  const file = join(tempFolder(), 'village.rec');
  const settings = ['dfc.port=0', 'auth.argon2_memory_kib=8', 'behaviours.timeout_ms=60000'];
  const shard = await startShardProcess(tempFolder(), ['--record', file, ...settings.flatMap((s) => ['--set', s])]);
  const knight = await play(shard.address, 'Knight');
  const ada = await playDfc(shard.site, 'Ada');
  const adaSeen = () => knight.model.others('player').find(({ name }) => name === 'Ada');
  await knight.until(adaSeen);

  const { x, y } = ada.model.self;
  const goal = { x: x + 6, y: y - 4 };
  for (const step of [{ x, y }, { x: x + 3, y }, goal, goal]) ada.step(step);
  await knight.until(() => isAt(placeOf(adaSeen().lastMove.to), goal));
  const to = { ...knight.model.self.lastMove.to, z: knight.model.self.lastMove.to.z + 150 };
  knight.moveTo(to);
  await ada.until(() => isAt(ada.model.find('Knight'), placeOf(to)));

  ada.say('well met');
  await hear(knight, 'well met');
  knight.talk.say('and you');
  assert.is((await hearDfc(ada, 'and you')).sender, 'Knight');

  await ada.close();
  await knight.until(() => !adaSeen());
  const back = await playDfc(shard.site, 'Ada');
  assert.ok(isAt(back.model.self, goal));
  assert.ok(back.model.find('Knight'));
  await knight.close();
  await back.until(() => !back.model.find('Knight'));

  assert.is(await shard.stop(), 0);
  const { matches, players } = await json('replay', file);
  assert.equal({ matches, players }, { matches: true, players: 2 });
});

test('inspect names the fields of both sides, and says where bad bytes are', async () => {
  const frames = [
    '0200000009000000000000012a00000000',
    '0a0132001000000000030001000000789c63060000040004',
    '0e01320016000000013200010001000002000000789c63610600000d0008',
    '0a01320011000000010f0002000000789c63610000000a0005',
    '060000000e00000001320001000100000602686900ff',
  ].join('');
  const packets = await json('inspect', '--protocol', 'dfc', '--hex', frames);
  assert.equal(
    packets.map(({ name, frame, fields, tail }) => [frame.from, name, fields, tail]),
    [
      ['client', 'logIn', { structure: 'uncompressed', route: '0.0', key: 42 }, undefined],
      ['server', 'authorised', { structure: 'zlib3', route: '0.3' }, undefined],
      ['client', 'listCharacters', { structure: 'zlib1', source: '1.50' }, undefined],
      ['server', 'characterConnected', { structure: 'zlib3', route: '1.15' }, undefined],
      ['client', 'chat', { structure: 'uncompressed', source: '1.50', to: 'zone', text: 'hi' }, { hex: 'ff' }],
    ],
  );
  const { status, stdout, stderr } = await aushard(['inspect', '--protocol', 'dfc', '--hex', `${frames}01`]);
  assert.is(status, 1);
  assert.match(stdout, 'text: "hi"');
  assert.match(stderr, `the frame at offset ${frames.length / 2}: 0x01 is no type of frame`);
});

test.run();
