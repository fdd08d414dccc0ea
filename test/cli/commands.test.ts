import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'lmdb';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { countCreatures } from '../../src/tables/content.ts';
import { STARTER_CONTENT } from '../../src/tables/load.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { PASSWORD, starter } from '../support/stepped-shard.ts';

async function json(args: string[], options = {}) {
  const { status, stdout, stderr } = await aushard([...args, '--json'], options);
  assert.is(status, 0, stderr);
  return JSON.parse(stdout);
}

function assertRefused(result, status: number, message: RegExp) {
  assert.match(result.stderr, /^error: [^\n]+\n$/);
  assert.match(result.stderr, message);
  assert.is(result.status, status);
}

test('every command has help', async () => {
  const benchmarks = ['bench tick', 'bench swarm', 'replay'];
  for (const command of ['', 'start', 'account create', 'content check', 'content loot', ...benchmarks]) {
    const { status, stdout } = await aushard([...command.split(' ').filter(Boolean), '--help']);
    assert.is(status, 0);
    assert.match(stdout, `Usage: aushard ${command}`);
  }
});

test('wrong usage is one line and status 2', async () => {
  assertRefused(await aushard(['strat']), 2, /Did you mean start/);
  assertRefused(await aushard(['start', '--set', 'rates.xp=2']), 2, /did you mean rates\.exp/);
  assertRefused(
    await aushard(['start', '--set', 'net.public_host=a-very-long-host.example']),
    2,
    /16 characters at most/,
  );
  assertRefused(await aushard(['bench', 'tick', '--players', '0']), 2, /whole number from 1/);
  assertRefused(await aushard(['account', 'create', 'a\nb', '--password-stdin'], { input: PASSWORD }), 2, /3 to 48/);
  assertRefused(await aushard(['account', 'create', 'alice', '--password-stdin'], { input: 'short' }), 2, /8 to 64/);
});

test('accounts are created once, listed and given a GM level', async () => {
  const cwd = tempFolder();
  assertRefused(await aushard(['account', 'list'], { cwd }), 1, /no data folder/);
  await json(['account', 'create', 'Alice', '--password-stdin', '--gm', '3'], { cwd, input: `${PASSWORD}\r\n` });
  assertRefused(
    await aushard(['account', 'create', 'ALICE', '--password-stdin'], { cwd, input: PASSWORD }),
    1,
    /already exists/,
  );
  assertRefused(await aushard(['account', 'gm', 'bob', '1'], { cwd }), 1, /no account "bob"/);
  const levels = async () => (await json(['account', 'list'], { cwd })).map(({ name, gmLevel }) => [name, gmLevel]);
  assert.equal(await levels(), [['Alice', 3]]);
  await json(['account', 'gm', 'alice', '1'], { cwd });
  assert.equal(await levels(), [['Alice', 1]]);
  const stored = readFileSync(join(cwd, 'data/store/data.mdb'), 'latin1');
  assert.ok(stored.includes('$argon2id$v=19$m=19456,') && !stored.includes(PASSWORD));
});

test('a store of a newer format is refused, and left untouched', async () => {
  const data = tempFolder();
  const root = open({ path: join(data, 'store'), maxDbs: 4 });
  await root.openDB({ name: 'meta', encoding: 'json' }).put('format', 1000);
  await root.close();
  const before = readFileSync(join(data, 'store/data.mdb'));
  assertRefused(await aushard(['start', '--data', data]), 1, /has format 1000.*upgrade aushard/);
  assert.ok(before.equals(readFileSync(join(data, 'store/data.mdb'))));
});

test('content check counts what the tables hold', async () => {
  assert.equal(await json(['content', 'check', STARTER_CONTENT]), {
    characterTemplates: starter.characters.size,
    quests: starter.quests.size,
    itemTemplates: starter.items.size,
    npcs: starter.npcs.length,
    shops: starter.shops.size,
    spawnPoints: starter.spawnPoints.length,
    creatures: countCreatures(starter),
    skills: { players: { wholly: 15, partly: 0, notAtAll: 0 }, monsters: { wholly: 0, partly: 0, notAtAll: 0 } },
    portals: 4,
    routes: 12,
    resurrectionPoints: 4,
    warnings: [],
    errors: [],
  });
});

test('a broken table fails content check with its file and line, and stops the shard from starting', async () => {
  const folder = tempFolder();
  cpSync(STARTER_CONTENT, folder, { recursive: true });
  writeFileSync(join(folder, 'levelupexp.ini'), 'level\texp\n1\t10\n2\tlots\n');
  const { status, stdout } = await aushard(['content', 'check', folder, '--json']);
  const [{ file, line, message }] = JSON.parse(stdout).errors;
  assert.equal([status, file.endsWith('levelupexp.ini'), line, message.includes('lots')], [1, true, 3, true]);
  assertRefused(await aushard(['start', '--content', folder]), 1, /levelupexp\.ini:3: /);
});

test("content loot rolls a monster's drops, at the rates in the settings", async () => {
  const { minGold, maxGold } = starter.characters.get(450) as any;
  const certain = starter.ownDrops.get(450)?.find(({ rate }) => rate === 100_000) as any;
  const { kills, gold, piles } = await json([
    'content',
    'loot',
    '450',
    '--level',
    '1',
    '--kills',
    '2000',
    '--set',
    'rates.gold=2',
  ]);
  assert.equal([kills, gold.min, gold.max, piles[certain.tid]], [2_000, 2 * minGold, 2 * maxGold, 2_000]);
  assert.ok(Math.abs(gold.mean - (minGold + maxGold)) < 0.5);
  assertRefused(await aushard(['content', 'loot', '99999']), 1, /no character template 99999/);
});

test('bench tick plays the field as it is defined, and the same seed gives the same state hash', async () => {
  const run = (seed: string) => json(['bench', 'tick', '--players', '200', '--ticks', '100', '--seed', seed]);
  const report = await run('5');
  const { players, monsters } = report.inView;
  assert.ok(players >= 25 && players <= 30 && monsters >= 100 && monsters <= 130, JSON.stringify(report.inView));
  assert.ok(report.hits > 0 && report.kills > 0 && report.bytesPerPlayerSecond > 0 && report.rssMb > 0);
  assert.equal(Object.keys(report.tickMs), ['p50', 'p99', 'mean', 'blocks', 'max']);
  for (const name of ['receive', 'movement', 'visibility', 'encode', 'send', 'save']) {
    assert.equal(Object.keys(report.systems[name]), ['p50', 'p99', 'mean', 'blocks', 'work']);
    assert.ok(report.systems[name].work > 0, name);
  }
  assert.is((await run('5')).stateHash, report.stateHash);
  assert.is.not((await run('6')).stateHash, report.stateHash);
});

test('in the crowd everyone sees everyone, and no monster dies', async () => {
  const { inView, hits, kills } = await json([
    'bench',
    'tick',
    '--scenario',
    'crowd',
    '--players',
    '60',
    '--ticks',
    '100',
  ]);
  assert.equal([inView, hits > 0, kills], [{ players: 59, monsters: 50 }, true, 0]);
});

test.run();
