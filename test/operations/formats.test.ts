// Every later version must open these files. Never make them again: add a folder for a new format.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { openEnvironment, storeFolderOf } from '../../src/realm/store/environment.ts';
import { Store } from '../../src/realm/store/store.ts';
import { aushard, json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { play, possessionsOf } from '../support/socket-player.ts';

const test = suite('format 1');
test.after.each(killShards);

const fixture = (name: string) => join(import.meta.dirname, '../fixtures/format-1', name);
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
    accounts: ask('account', 'list'),
    addresses: ask('address', 'list'),
    history: ask('history', 'Hero'),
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
  for (const _ of ['migrates', 'is up to date']) assert.equal(json('db', 'check', '--data', data).problems, []);
  const backups = readdirSync(data).filter((name) => /^format-1-.*\.backup$/.test(name));
  assert.is(backups.length, 1);
  assert.equal([await formatOf(data), await formatOf(unpackedStore(join(data, backups[0])))], [2, 1]);
  assertHolds(json('restore', join(data, backups[0]), '--data', tempFolder()), expected.census);
});

test('the backup restores', () => {
  assertHolds(json('restore', fixture('store.backup'), '--data', tempFolder()), expected.census);
});

test('the recording plays to its end as it was recorded, with its script', () => {
  const report = json('replay', fixture('play.rec'));
  assert.equal(
    [report.ticks, report.isWhole, report.matches, 'caller' in report.systems],
    [expected.ticks, true, true, true],
  );
});

test('a store of a later format is refused, and left as it is', async () => {
  const data = unpackedStore();
  const store = await Store.open(data);
  await store.meta.put('format', 999);
  await store.close();
  const bytesOf = () => readFileSync(join(data, 'store', 'data.mdb'));
  const before = bytesOf();
  const { status, stderr } = aushard(['start', '--data', data]);
  assert.match(stderr, /has format 999.*upgrade aushard/);
  assert.ok(status === 1 && before.equals(bytesOf()));
});

test.run();
