// A store whose file does not hold what was written.
import { spawn, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { explain } from '../../src/roles/realm/store/faults.ts';
import { checkPages } from '../../src/roles/realm/store/pages.ts';
import { Store } from '../../src/roles/realm/store/store.ts';
import { aushard, eventually, FREE_PORTS, json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { assertRefused } from '../support/refusals.ts';
import { createGm } from '../support/socket-player.ts';

const test = suite('a damaged store');
test.after.each(killShards);

const [backup, sound] = [join(tempFolder(), 'good.backup'), tempFolder()];
const fileOf = (data: string) => join(data, 'store', 'data.mdb');
/** A compacted file, in which each record is found just once. */
const soundBytes = () => gunzipSync(readFileSync(backup));
const pageBytesOf = (bytes: Buffer) => bytes.readUInt32LE(48);

const COMMANDS = [
  ['start', ...FREE_PORTS],
  ['db', 'check'],
  ['backup', backup],
  ['account', 'list'],
  ['history', 'Hero'],
];

test.before(async () => {
  await createGm(sound, 'Hero');
  await json('backup', backup, '--data', sound);
});

function storeOf(bytes?: Buffer) {
  const data = tempFolder();
  mkdirSync(join(data, 'store'));
  if (bytes) writeFileSync(fileOf(data), bytes);
  return data;
}

/** Flips bits of the byte that far from where `text` begins. */
function flipped(text: string, offset: number, bits: number) {
  const bytes = soundBytes();
  bytes[bytes.indexOf(text) + offset] ^= bits;
  return bytes;
}

for (const [damage, make, commands = COMMANDS.slice(0, 2)] of [
  ["a record's length", () => flipped('hero{', -5, 0x10), COMMANDS],
  ["a database's name", () => flipped('addressBans', 10, 1)],
  ['a file cut short', () => soundBytes().subarray(0, -pageBytesOf(soundBytes()))],
  ['a file cut within its first page', () => soundBytes().subarray(0, 200)],
  ['another file', () => Buffer.alloc(50_000, 'x')],
  [
    'a wrong size in its header',
    () => soundBytes().fill(2, pageBytesOf(soundBytes()) + 150, pageBytesOf(soundBytes()) + 151),
  ],
  ['an empty file', () => Buffer.alloc(0), COMMANDS],
  ['a missing file', () => undefined],
] as const) {
  test(`${damage} is a message and exit 1, and changes nothing`, async () => {
    const [bytes, good] = [make(), readFileSync(backup)];
    const data = storeOf(bytes);
    for (const command of commands)
      await assertRefused([...command, '--data', data], /data.mdb is damaged.*aushard restore/);
    assert.ok(good.equals(readFileSync(backup)));
    if (bytes) assert.ok(bytes.equals(readFileSync(fileOf(data))));
    if (commands === COMMANDS || !bytes) assert.is((await json('restore', backup, '--data', data)).accounts, 1);
  });
}

test('a backup of a damaged store, with a right checksum, is not restored', async () => {
  const [file, data] = [join(tempFolder(), 'bad.backup'), storeOf(soundBytes())];
  writeFileSync(file, gzipSync(flipped('hero{', -5, 0x10)));
  await assertRefused(['restore', file, '--force', '--data', data], /bad.backup is damaged.*restore another/);
  assert.ok(soundBytes().equals(readFileSync(fileOf(data))));
});

test('a record that cannot be read stops a start, until its loss is accepted', async () => {
  const [data, file] = [storeOf(flipped('hero{', 4, 1)), join(tempFolder(), 'forced.backup')];
  await assertRefused(['start', ...FREE_PORTS, '--data', data], /a record in accounts cannot be read.*restore --force/);
  assert.match((await aushard(['db', 'check', '--data', data])).stdout, 'account hero cannot be read');
  await json('backup', file, '--force', '--data', data);
  await json('restore', file, '--force', '--data', data);
  assert.is(await (await startShardProcess(data)).stop(), 0);
  assert.equal(await json('account', 'list', '--data', data), []);
});

test('a record that has lost a field is a message from the command that trips over it', async () => {
  const data = storeOf(flipped('hero{', 6, 1));
  await assertRefused(['account', 'list', '--data', data], /damaged \(account hero has a bad name\)/);
});

test("every wrong bit in a page's bounds, or in a record's lengths and flags, is found", () => {
  const [bytes, file] = [soundBytes(), join(tempFolder(), 'data.mdb')];
  const key = bytes.indexOf('hero{');
  const page = key - (key % pageBytesOf(bytes));
  const missed = [];
  for (const offset of [0, 20, 21, 22, 23, 24, 25]
    .map((at) => page + at)
    .concat([1, 2, 3, 4, 5, 6, 7, 8].map((at) => key - at))) {
    // The lowest bit of a length can hide in padding, and spoils the record's JSON instead.
    for (let bit = offset === key - 8 || offset === key - 2 ? 2 : 1; bit < 256; bit *= 2) {
      writeFileSync(
        file,
        bytes.map((byte, index) => (index === offset ? byte ^ bit : byte)),
      );
      try {
        checkPages(file, () => true);
        missed.push([offset - page, bit]);
      } catch ({ message }) {
        assert.match(message, 'is damaged');
      }
    }
  }
  assert.equal(missed, []);
});

test('a store that has been much rewritten passes, unless its free list names a page in use', async () => {
  const data = tempFolder();
  const store = await Store.open(data);
  for (let round = 0; round < 60; round++) {
    const states = Array.from({ length: 40 }, (_, id) => [
      (id * round) % 97,
      `"${'x'.repeat((id * round * 37) % 20_000)}"`,
    ]);
    await store.putStates(states, [], () => void store.states.remove(round));
    checkPages(fileOf(data), () => true);
  }
  await store.close();

  const bytes = readFileSync(fileOf(data));
  const [pageBytes, wordAt] = [pageBytesOf(bytes), (offset) => Number(bytes.readBigUInt64LE(offset))];
  const meta = wordAt(152) > wordAt(pageBytes + 152) ? 0 : pageBytes;
  const freeRoot = wordAt(meta + 88) * pageBytes;
  const firstList = freeRoot + 24 + bytes.readUInt16LE(freeRoot + 24) + 16;
  bytes.writeBigUInt64LE(1n, firstList);
  bytes.writeBigUInt64LE(BigInt(wordAt(meta + 136)), firstList + 8);
  await assertRefused(['db', 'check', '--data', storeOf(bytes)], /list of free pages is wrong/);
});

test('each cause has its own cure', async () => {
  for (const [cause, cure] of [
    [{ code: 'EACCES' }, /as a user who may/],
    [{ code: 'EROFS' }, /mount its disk for writing/],
    [{ code: 28, message: 'No space left on device' }, /make room/],
  ] as const)
    assert.match(explain('cannot open it', cause).message, cure);

  const data = tempFolder();
  cpSync(sound, data, { recursive: true });
  rmSync(join(data, 'claim'), { recursive: true, force: true });
  mkdirSync(join(data, 'claim'));
  writeFileSync(join(data, 'claim', 'data.mdb'), 'junk');
  await assertRefused(['start', '--data', data], /claim is damaged.*remove that folder/);
  await assertRefused(['start', '--data', join(backup, 'data')], /(part of that path is a file|check the path)/);
});

const IN_CONTAINER = ['--pid', '--fork', '--kill-child', process.execPath];
const hasContainers = spawnSync('unshare', [...IN_CONTAINER, '--version']).status === 0;
if (!hasContainers) console.log('skipped the test of two containers: it needs unshare, and the right to use it');

(hasContainers ? test : test.skip)(
  'a shard with the same process id in another container is named as such',
  async () => {
    const main = join(import.meta.dirname, '../../dist/src/cli/main.js');
    const args = [...IN_CONTAINER, main, 'start', '--data', tempFolder(), ...FREE_PORTS];
    const first = spawn('unshare', args);
    try {
      let log = '';
      first.stdout.on('data', (chunk) => (log += chunk));
      await eventually(() => log.includes('"ready"'));
      const { status, stderr } = spawnSync('unshare', args, {
        encoding: 'utf8',
        timeout: 60_000,
        killSignal: 'SIGKILL',
      });
      assert.match(stderr, /^error: .*in use from another container.*\n$/);
      assert.is(status, 1);
    } finally {
      first.kill('SIGKILL');
    }
  },
);

test.run();
