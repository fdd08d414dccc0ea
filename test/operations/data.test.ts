// The data folder, as an operator meets it.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginResult } from '../../src/protocols/aupacket/codec/layouts/session.ts';
import { Store } from '../../src/roles/realm/store/store.ts';
import { aushard, eventually, FREE_PORTS, json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { assertRefused } from '../support/refusals.ts';
import { createGm, play } from '../support/socket-player.ts';
import { refusalOf } from '../support/stepped-shard.ts';

const test = suite('the data folder');
test.after.each(killShards);

const goldIn = async (data: string) => (await json('db', 'check', '--data', data)).gold;

async function shardWithHero() {
  const data = tempFolder();
  await createGm(data, 'Hero');
  const shard = await startShardProcess(data);
  return { data, shard, hero: await play(shard.address, 'Hero') };
}

test('a second shard is refused the folder or the port, until the first has gone in any way', async () => {
  const { data, shard, hero } = await shardWithHero();
  await assertRefused(['start', '--data', data], new RegExp(`in use by process ${shard.pid}`));
  const ports = ['net.world_port=0', 'net.http_port=0', `net.login_port=${shard.ports.login}`];
  await assertRefused(['start', ...ports.flatMap((pair) => ['--set', pair])], /port is in use.*net.login_port/);
  assert.is(await hero.talk.command('/money 5'), 'Hero has 5 gold.');
  await shard.stop('SIGKILL');
  assert.is(await (await startShardProcess(data)).stop(), 0);
});

test('a running shard is backed up and asked for history; a restore waits for it, and keeps what it replaces', async () => {
  const { data, shard, hero } = await shardWithHero();
  const file = join(tempFolder(), 'new folder', 'shard.backup');
  await hero.talk.command('/money 500');
  await eventually(async () => (await goldIn(data)) === 500);
  assert.equal(await json('backup', file, '--data', data), { file, bytes: statSync(file).size });
  if (process.platform !== 'win32') assert.is(statSync(file).mode & 0o777, 0o600);
  await hero.talk.command('/money 70');
  await assertRefused(['restore', file, '--data', data], /in use by process/);
  await shard.stop();

  const entries = await json('history', 'hero', '--data', data);
  assert.equal(
    entries.slice(-2).map(({ change, left, other }) => [change, left, other]),
    [
      [500, 500, 'Hero'],
      [-430, 70, 'Hero'],
    ],
  );
  assert.equal(await json('history', '--item', entries[0].item, '--data', data), [entries[0]]);
  assert.match(
    (await aushard(['history', 'Hero', '--limit', '1', '--data', data])).stdout,
    /^\S+ +Hero +-430 Gold +70 left +GM command by Hero\n$/,
  );
  assert.match(
    (await aushard(['history', '--item', '9-9', '--json', '--data', data])).stderr,
    `begins at ${entries[0].at}`,
  );
  await assertRefused(['history', 'Nobody', '--data', data], /no character/);
  await assertRefused(['history', '--data', data], /name or --item/, 2);

  const { replaced, kept: _, ...census } = await json('restore', file, '--data', data);
  assert.equal([census, await goldIn(replaced)], [await json('db', 'check', '--data', data), 70]);
  assert.is((await play((await startShardProcess(data)).address, 'Hero')).model.self.gold, 500);
});

test('a file that is not a sound backup is refused, and nothing is touched', async () => {
  const [data, folder] = [tempFolder(), tempFolder()];
  await createGm(data, 'Hero');
  const good = readFileSync((await json('backup', join(folder, 'good'), '--data', data)).file);
  const flipped = good.map((byte, index) => (index === good.length - 6 ? ~byte : byte));
  for (const [bytes, cause] of [
    [good.subarray(0, -20), /damaged or cut short/],
    [flipped, /damaged or cut short/],
    [gzipSync('a letter'), /not a backup/],
    ['a letter', /not a backup/],
  ]) {
    writeFileSync(join(folder, 'bad'), bytes);
    await assertRefused(['restore', join(folder, 'bad'), '--data', data], cause);
  }
  await assertRefused(['restore', join(folder, 'absent'), '--data', data], /ENOENT/);
  await assertRefused(['backup', join(folder, 'bad'), '--data', data], /is not a backup/);
  await assertRefused(['backup', join(folder, 'other'), '--data', folder], /there is no store/);

  const store = await Store.open(data);
  await store.names.put('ghost', 7);
  await store.close();
  const { status, stdout } = await aushard(['db', 'check', '--data', data, '--json']);
  assert.equal([status, JSON.parse(stdout).problems.length], [1, 1]);
  await assertRefused(['backup', join(folder, 'good'), '--data', data], /fails its check.*ghost.*--force/);
  assert.ok(good.equals(readFileSync(join(folder, 'good'))));
  await aushard(['backup', join(folder, 'haunted'), '--force', '--data', data]);
  await assertRefused(['restore', join(folder, 'haunted'), '--data', data], /fails its check.*ghost.*--force/);
  assert.equal(readdirSync(data).sort(), ['claim', 'store']);

  // A problem that has been accepted does not stop all later backups.
  await json('restore', join(folder, 'haunted'), '--force', '--data', data);
  assert.is((await aushard(['backup', join(folder, 'good'), '--data', data])).status, 0);
});

const createAccount = (name: string, ...args: string[]) =>
  aushard(['account', 'create', name, '--password-stdin', ...args], { input: 'correct horse' });

async function backupFolderOfAnother() {
  const [data, folder] = [tempFolder(), tempFolder()];
  await createGm(data, 'Hero');
  const { file } = await json('backup', join(folder, 'aushard-2026-01-01T00-00-00.000Z.backup'), '--data', data);
  return { file, setting: ['--set', `backup.folder=${folder}`] };
}

test("no store is created beside another's backups, unless it is asked for", async () => {
  const [{ setting }, data] = [await backupFolderOfAnother(), join(tempFolder(), 'unmounted')];
  const cause = /there is no store in .*aushard-2026.*mount.*aushard restore.*--new-store/;
  for (const command of [['start'], ['start', '--role', 'realm'], ['cluster', 'up']])
    await assertRefused([...command, '--data', data, ...setting], cause);
  assert.match((await createAccount('ann', '--data', data, ...setting)).stderr, cause);
  for (const command of [
    ['account', 'list'],
    ['address', 'ban', '192.0.2.1'],
  ])
    await assertRefused([...command, '--data', data], /there is no store/);
  assert.not(existsSync(join(data, 'store')));

  assert.is((await createAccount('ann', '--new-store', '--data', data, ...setting)).status, 0);
  assert.is(await (await startShardProcess(data, setting)).stop(), 0);
  assert.is(await (await startShardProcess(tempFolder(), [...setting, '--new-store'])).stop(), 0);
});

test('a store that a command made without the settings does not slip past, and a restored one starts', async () => {
  const [{ file, setting }, data] = [await backupFolderOfAnother(), tempFolder()];
  await createAccount('ann', '--data', data);
  await assertRefused(['start', '--data', data, ...setting], /no shard has run.*--new-store/);
  await json('restore', file, '--data', data);
  assert.is(await (await startShardProcess(data, setting)).stop(), 0);
  // As after a crash between the two renames of a restore.
  rmSync(join(data, 'store'), { recursive: true });
  await assertRefused(['start', '--data', data, ...FREE_PORTS], /there is no store.*replaced-/);
});

test('a backup.folder that cannot be used is reported before the shard is ready', async () => {
  const file = join(tempFolder(), 'file');
  writeFileSync(file, '');
  const { logs } = await startShardProcess(tempFolder(), ['--set', `backup.folder=${join(file, 'backups')}`]);
  assert.match(logs.find(({ level }) => level === 50).cause, /^backup.folder .* cannot be used/);
});

// Windows lets nobody remove or move a file that is open.
const onPosix = process.platform === 'win32' ? test.skip : test;

for (const [fate, inflict] of [
  ['removed', (data) => rmSync(data, { recursive: true })],
  [
    'replaced',
    (data) => {
      renameSync(data, `${data}-moved`);
      mkdirSync(data);
      cpSync(join(`${data}-moved`, 'store'), join(data, 'store'), { recursive: true });
    },
  ],
] as const) {
  onPosix(`a shard whose data folder is ${fate} says so, and rescues everyone`, async () => {
    const { data, shard, hero } = await shardWithHero();
    inflict(data);
    await eventually(async () => (await fetch(`${shard.site}/healthz`)).status === 503);
    assert.is(await refusalOf(play(shard.address, 'Newcomer')), LoginResult.worldNotReady);
    const { file } = await shard.logged(({ msg }) => msg.includes('is rescued;'));
    await hero.talk.command('/money 77');
    assert.is(await shard.stop(), 1);
    assert.match(shard.errors.join(), new RegExp(`^error: .*has been ${fate}.*rescued in .*aushard restore$`));
    assert.not(shard.logs.some(({ msg }) => msg.includes('everyone is saved')));
    if (fate === 'removed') await assertRefused(['start', '--data', data, ...FREE_PORTS], /there is no store.*rescued/);
    assert.is((await json('restore', file, '--data', data)).gold, 77);
  });
}

const canLimitFiles = spawnSync('prlimit', ['--version']).status === 0;
if (!canLimitFiles) console.log('skipped the test of a full disk: it needs prlimit');

(canLimitFiles ? test : test.skip)(
  'when the store cannot write, the shard says so, admits nobody, and recovers',
  async () => {
    const { data, shard, hero } = await shardWithHero();
    const limitFilesTo = (bytes) => spawnSync('prlimit', ['--pid', `${shard.pid}`, `--fsize=${bytes}:`]);
    const health = async () => (await fetch(`${shard.site}/healthz`)).status;
    limitFilesTo(8_192);
    await hero.talk.command('/money 123');
    assert.match((await shard.logged(({ msg }) => msg.includes('cannot be written'))).cause, /too large/i);
    assert.equal([await health(), await refusalOf(play(shard.address, 'Newcomer'))], [503, LoginResult.worldNotReady]);
    assert.match(await (await fetch(`${shard.site}/metrics`)).text(), 'aushard_store_writable 0');
    assert.match(await hero.talk.command('/chatban Hero 1'), 'the store cannot be written');
    await hero.talk.command('/money 456');
    await hero.close();

    limitFilesTo('unlimited');
    await shard.logged(({ msg }) => msg === 'saving works again');
    assert.equal([await health(), (await play(shard.address, 'Hero')).model.self.gold], [200, 456]);
    assert.equal(
      (await json('history', 'Hero', '--search', 'gold', '--data', data)).map(({ left }) => left),
      [123, 456],
    );
    const audited = async () => (await json('audit', '--search', '/money', '--data', data)).map(({ line }) => line);
    await eventually(async () => (await audited()).length === 2);
    assert.equal((await audited()).sort(), ['/money 123', '/money 456']);
    assert.equal([shard.logs.filter(({ level }) => level >= 50).length, await shard.stop()], [1, 0]);
  },
);

test.run();
