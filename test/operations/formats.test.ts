// Every later version must open these files. Never make them again: add a folder for a new format.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { transcribe } from '../../src/client/spectator/transcript.ts';
import { openEnvironment, storeFolderOf } from '../../src/roles/realm/store/environment.ts';
import { Store } from '../../src/roles/realm/store/store.ts';
import { clipInFolder } from '../support/clips.ts';
import { aushard, json, killShards, startShardProcess } from '../support/command-line.ts';
import { playDfc } from '../support/dfc.ts';
import { playFfxiv1 } from '../support/ffxiv1.ts';
import { tempFolder } from '../support/folders.ts';
import { hear, play, possessionsOf } from '../support/socket-player.ts';
import { OTHER_PORTS } from '../support/visitors.ts';

const test = suite('stored formats');
test.after.each(killShards);

const fixture = (name: string, format = 1) => join(import.meta.dirname, `../fixtures/format-${format}`, name);
const expected = JSON.parse(readFileSync(fixture('expected.json'), 'utf8'));

/** A later version may add fields. */
function assertHolds(actual, wanted, path = '') {
  if (typeof wanted !== 'object' || wanted === null) return assert.is(actual, wanted, path);
  if (Array.isArray(wanted)) assert.is(actual.length, wanted.length, path);
  for (const [key, value] of Object.entries(wanted)) assertHolds(actual[key], value, `${path}.${key}`);
}

async function formatOf(data: string) {
  const root = openEnvironment(storeFolderOf(data));
  const format = root.openDB({ name: 'meta', encoding: 'json' }).get('format');
  await root.close();
  return format;
}

function unpackedStore(backup = fixture('store.backup')) {
  const data = tempFolder();
  mkdirSync(join(data, 'store'));
  writeFileSync(join(data, 'store', 'data.mdb'), gunzipSync(readFileSync(backup)));
  return data;
}

test('the store opens whole, and its hero can play', async () => {
  const data = unpackedStore();
  const ask = (...args: string[]) => json(...args, '--data', data);
  const found = {
    accounts: await ask('account', 'list'),
    addresses: await ask('address', 'list'),
    history: await ask('history', 'Hero'),
  };
  // The mute runs out one day.
  const accounts = expected.accounts.map(({ mute, ...rest }) =>
    mute && Date.parse(mute.until) < Date.now() ? rest : { ...rest, mute },
  );
  assertHolds(found, { accounts, addresses: expected.addresses, history: expected.history });
  assertHolds(possessionsOf(await play((await startShardProcess(data)).address, 'Hero')), expected.hero);
});

test('the store is backed up once, as it was, before it takes the new format', async () => {
  const data = unpackedStore();
  for (const _ of ['migrates', 'is up to date']) assert.equal((await json('db', 'check', '--data', data)).problems, []);
  const backups = readdirSync(data).filter((name) => /^format-1-.*\.backup$/.test(name));
  assert.is(backups.length, 1);
  assert.equal([await formatOf(data), await formatOf(unpackedStore(join(data, backups[0])))], [3, 1]);
  assertHolds(await json('restore', join(data, backups[0]), '--data', tempFolder()), expected.census);
});

test('format 2 is backed up too, and keeps its ledger when a shard runs on it', async () => {
  const data = unpackedStore(fixture('store.backup', 2));
  const shard = await startShardProcess(data, ['--set', 'ledger.days=1']);
  await play(shard.address, 'Hero');
  await shard.stop();
  const [backup] = readdirSync(data).filter((name) => /^format-2-.*\.backup$/.test(name));
  const before = unpackedStore(join(data, backup));
  assert.equal([await formatOf(data), await formatOf(before)], [3, 2]);
  const [history, earlier] = await Promise.all(
    [data, before].map((folder) => json('history', 'Hero', '--data', folder)),
  );
  assert.ok(earlier.length > 0);
  assert.equal(history, earlier);
});

test('the backup restores', async () => {
  assertHolds(await json('restore', fixture('store.backup'), '--data', tempFolder()), expected.census);
});

test('a recording of an earlier simulation plays to its end with its script, and says that it is unverified', async () => {
  const { status, stderr, stdout } = await aushard(['replay', fixture('play.rec'), '--json']);
  const report = JSON.parse(stdout);
  assert.is(status, 0);
  assert.match(stderr, /simulation version 1, not \d+, so it plays unverified/);
  assert.equal(
    [report.ticks, report.isWhole, report.matches, 'caller' in report.systems],
    [expected.ticks, true, null, true],
  );
});

test('format 2 opens with its guild, its contacts and the looks of other protocols', async () => {
  const data = unpackedStore(fixture('store.backup', 2));
  assertHolds(await json('db', 'check', '--data', data), {
    accounts: 4,
    characters: 4,
    items: 13,
    gold: 500,
    problems: [],
  });
  const shard = await startShardProcess(
    data,
    OTHER_PORTS.flatMap((pair) => ['--set', pair]),
  );
  const hero = await play(shard.address, 'Hero');
  const { friends, guild } = hero.model;
  await hero.until(() => friends.isLoaded && guild.members.size === 2);
  assertHolds(
    [guild.name, guild.notice, guild.masterName, guild.members.get('Ann').rank],
    ['Lanterns', 'Meet at dusk', 'Hero', 11],
  );
  assertHolds(Object.fromEntries(friends.contacts), {
    Ann: { isFriend: true },
    Runner: { isFriend: false, blocks: 5 },
  });
  assertHolds((await playDfc(shard.site, 'Runner')).model.self, { class: 'avatar.classes.RangerFemale', hairColor: 5 });
  assertHolds((await playFfxiv1(shard.ports, 'Ada Byron')).self, { model: 8, looks: { 0: 3, 1: 7_168, 3: 5_120 } });
});

test('a recording and a clip of four protocols play back', async () => {
  assertHolds(await json('replay', fixture('play.rec', 2)), { ticks: 70, isWhole: true, matches: null });
  const { lines, paths } = transcribe(await clipInFolder(fixture('clip', 2)));
  assertHolds(lines, [
    { name: 'Runner', text: 'hello' },
    { name: 'Ada_Byron', text: 'good evening' },
  ]);
  assertHolds(paths.get('Runner').at(-1), { atMs: 2_250, x: -475_764, z: -66_220 });
});

test("format 3 opens with its skills, quests, titles, scripts' data, audit log and what GMs had set", async () => {
  const data = unpackedStore(fixture('store.backup', 3));
  const ask = (...args: string[]) => json(...args, '--data', data);
  assertHolds(await ask('db', 'check'), { accounts: 2, characters: 2, items: 6, gold: 1_030, problems: [] });
  assertHolds((await ask('audit'))[2], { source: 'chat', who: 'Hero', outcome: 'ok', line: '/money 1000' });
  assertHolds((await ask('history', 'Ann'))[3], { change: 200, other: 'Hero', trade: 'T2-1' });

  const shard = await startShardProcess(data, ['--behaviours', fixture('behaviours', 3)]);
  const hero = await play(shard.address, 'Hero');
  await hear(hero, 'Entry 3');
  assert.is([...hero.model.skills.known.values()].find(({ tid }) => tid === 4).level, 2);
  assert.equal(JSON.parse(await hero.talk.command('/visit')), [
    2,
    [['inn', 2]],
    2,
    'Infinity',
    ['done', 'running'],
    true,
  ]);
  for (const [line, reply] of [
    ['/GetGold', 'rate is 3'],
    ['/tokens', /bot.*2/],
    ['/schedules', 'noon: "0 12 29 2 *" Europe/Berlin /announce A leap day'],
  ] as const)
    assert.match((await ask('admin', line)).reply, reply);
});

test('a recording with skills, quests and saved script data plays back', async () => {
  assertHolds(await json('replay', fixture('play.rec', 3)), { ticks: 116, isWhole: true, players: 2 });
});

test('a store of a later format is refused, and left as it is', async () => {
  const data = unpackedStore();
  const store = await Store.open(data);
  await store.meta.put('format', 999);
  await store.close();
  const bytesOf = () => readFileSync(join(data, 'store', 'data.mdb'));
  const before = bytesOf();
  const { status, stderr } = await aushard(['start', '--data', data]);
  assert.match(stderr, /has format 999.*upgrade aushard/);
  assert.ok(status === 1 && before.equals(bytesOf()));
});

test.run();
