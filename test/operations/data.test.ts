// The data folder, as an operator meets it.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { LoginResult } from '../../src/protocol/aupacket/layouts/session.ts';
import { Store } from '../../src/realm/store/store.ts';
import { aushard, eventually, json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { createGm, play } from '../support/socket-player.ts';
import { refusalOf } from '../support/stepped-shard.ts';

const test = suite('the data folder');
test.after.each(killShards);

const goldIn = (data: string) => json('db', 'check', '--data', data).gold;

function assertRefused(args: string[], cause: RegExp, status = 1) {
  const outcome = aushard(args);
  assert.match(outcome.stderr, new RegExp(`^error: .*${cause.source}.*\n$`));
  assert.is(outcome.status, status);
}

async function shardWithHero() {
  const data = tempFolder();
  createGm(data, 'Hero');
  const shard = await startShardProcess(data);
  return { data, shard, hero: await play(shard.address, 'Hero') };
}

test('a second shard is refused the folder or the port, until the first has gone in any way', async () => {
  const { data, shard, hero } = await shardWithHero();
  assertRefused(['start', '--data', data], new RegExp(`in use by process ${shard.pid}`));
  const ports = ['net.world_port=0', 'net.http_port=0', `net.login_port=${shard.ports.login}`];
  assertRefused(['start', ...ports.flatMap((pair) => ['--set', pair])], /port is in use.*net.login_port/);
  assert.is(await hero.talk.command('/money 5'), 'Hero has 5 gold.');
  await shard.stop('SIGKILL');
  assert.is(await (await startShardProcess(data)).stop(), 0);
});

test('a running shard is backed up and asked for history; a restore waits for it, and keeps what it replaces', async () => {
  const { data, shard, hero } = await shardWithHero();
  const file = join(tempFolder(), 'new folder', 'shard.backup');
  await hero.talk.command('/money 500');
  await eventually(() => goldIn(data) === 500);
  assert.equal(json('backup', file, '--data', data), { file, bytes: statSync(file).size });
  if (process.platform !== 'win32') assert.is(statSync(file).mode & 0o777, 0o600);
  await hero.talk.command('/money 70');
  assertRefused(['restore', file, '--data', data], /in use by process/);
  await shard.stop();

  const entries = json('history', 'hero', '--data', data);
  assert.equal(
    entries.slice(-2).map(({ change, left, other }) => [change, left, other]),
    [
      [500, 500, 'Hero'],
      [-430, 70, 'Hero'],
    ],
  );
  assert.equal(json('history', '--item', entries[0].item, '--data', data), [entries[0]]);
  assert.match(
    aushard(['history', 'Hero', '--limit', '1', '--data', data]).stdout,
    /^\S+ +Hero +-430 Gold +70 left +GM command by Hero\n$/,
  );
  assertRefused(['history', 'Nobody', '--data', data], /no character/);
  assertRefused(['history', '--data', data], /name or --item/, 2);

  const { replaced, ...census } = json('restore', file, '--data', data);
  assert.equal([census, goldIn(replaced)], [json('db', 'check', '--data', data), 70]);
  assert.is((await play((await startShardProcess(data)).address, 'Hero')).model.self.gold, 500);
});

test('a file that is not a sound backup is refused, and nothing is touched', async () => {
  const [data, folder] = [tempFolder(), tempFolder()];
  createGm(data, 'Hero');
  const good = readFileSync(json('backup', join(folder, 'good'), '--data', data).file);
  const flipped = good.map((byte, index) => (index === good.length - 6 ? ~byte : byte));
  for (const [bytes, cause] of [
    [good.subarray(0, -20), /damaged or cut short/],
    [flipped, /damaged or cut short/],
    [gzipSync('a letter'), /not a backup/],
    ['a letter', /not a backup/],
  ]) {
    writeFileSync(join(folder, 'bad'), bytes);
    assertRefused(['restore', join(folder, 'bad'), '--data', data], cause);
  }
  assertRefused(['restore', join(folder, 'absent'), '--data', data], /ENOENT/);
  assertRefused(['backup', join(folder, 'bad'), '--data', data], /is not a backup/);
  assertRefused(['backup', join(folder, 'other'), '--data', folder], /there is no store/);

  const store = await Store.open(data);
  await store.names.put('ghost', 7);
  await store.close();
  const { status, stdout } = aushard(['db', 'check', '--data', data, '--json']);
  assert.equal([status, JSON.parse(stdout).problems.length], [1, 1]);
  aushard(['backup', join(folder, 'haunted'), '--data', data]);
  assertRefused(['restore', join(folder, 'haunted'), '--data', data], /fails its check.*ghost.*--force/);
  assert.equal(readdirSync(data).sort(), ['claim', 'store']);
});

test('a store that is damaged is named, and a backup replaces it', () => {
  const [data, file] = [tempFolder(), join(tempFolder(), 'backup')];
  createGm(data, 'Hero');
  aushard(['backup', file, '--data', data]);
  const dataFile = join(data, 'store', 'data.mdb');
  for (const bytes of [readFileSync(dataFile).subarray(0, 20_000), Buffer.alloc(50_000, 'x')]) {
    writeFileSync(dataFile, bytes);
    for (const command of [['start'], ['db', 'check']])
      assertRefused([...command, '--data', data], /damaged.*aushard restore/);
  }
  assert.is(json('restore', file, '--data', data).accounts, 1);
});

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
      json('history', 'Hero', '--search', 'gold', '--data', data).map(({ left }) => left),
      [123, 456],
    );
    assert.equal([shard.logs.filter(({ level }) => level >= 50).length, await shard.stop()], [1, 0]);
  },
);

test.run();
