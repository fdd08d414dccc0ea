import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { aushard, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { writeFolder } from './folders.ts';
import { STARTER_TABLES, saveTables } from './saving.ts';

const test = suite('table settings in commands');
test.after(killShards);

const WESTERN = ['--set', 'tables.encoding=windows-1252'];
const accented = STARTER_TABLES['characterdatatable.txt'].replace('Furrow Grub', 'Käfer');
const tables = writeFolder(
  saveTables({ ...STARTER_TABLES, 'characterdatatable.txt': accented }, { encoding: 'windows-1252' }),
);

function project(toml = '') {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'aushard.toml'), `world.content = ['${tables}']\ntables.encoding = "windows-1252"\n${toml}`);
  return { cwd };
}

const warningsOf = async (args: string[], options?) =>
  JSON.parse((await aushard(['content', 'check', '--json', ...args], options)).stdout)
    .warnings.map(({ message }) => message)
    .join('\n');

test('content check takes the encoding and the villages from the settings', async () => {
  assert.match(await warningsOf([tables]), /change tables.encoding from cp949/);
  assert.is(await warningsOf([tables, ...WESTERN]), '');
  assert.match(
    await warningsOf([tables], project('villages.orc = [0, 0, 0]')),
    /^no prey at the start point villages.orc[^\n]*$/,
  );
});

test('an unknown encoding, and a settings file that Notepad renamed, are wrong usage', async () => {
  const unknown = await aushard(['content', 'check', '--set', 'tables.encoding=klingon']);
  assert.equal([unknown.status, /"klingon", but must be a known encoding/.test(unknown.stderr)], [2, true]);
  const { cwd } = project();
  renameSync(join(cwd, 'aushard.toml'), join(cwd, 'aushard.toml.txt'));
  const renamed = await aushard(['content', 'check'], { cwd });
  assert.equal([renamed.status, /rename it to aushard.toml/.test(renamed.stderr)], [2, true]);
});

test('content loot, behaviour try and behaviour test read in that encoding', async () => {
  const { cwd } = project();
  mkdirSync(join(cwd, 'scripts'));
  writeFileSync(
    join(cwd, 'scripts/idle.ts'),
    "import { defineBehaviour } from 'aushard';\nexport default defineBehaviour({ name: 'idle', monsters: [450], run() {} });",
  );
  writeFileSync(
    join(cwd, 'scripts/name.test.ts'),
    "import { createArena } from 'aushard/testing';\nconsole.log(createArena().addMonster(450).name);",
  );
  for (const command of ['content loot 450', 'behaviour try scripts/idle.ts', 'behaviour test scripts']) {
    assert.match((await aushard(command.split(' '), { cwd })).stdout, 'Käfer', command);
  }
});

test('start reads in that encoding, and replay in the one that was recorded', async () => {
  const recording = join(tempFolder(), 'session.rec');
  const shard = await startShardProcess(tempFolder(), ['--content', tables, '--record', recording, ...WESTERN]);
  await shard.stop();
  assert.equal(
    shard.logs.filter(({ msg }) => msg === 'table warning'),
    [],
  );
  assert.is(JSON.parse((await aushard(['replay', recording, '--json'])).stdout).matches, true);
  assert.match(
    (await aushard(['replay', recording, '--set', 'tables.encoding=cp949'])).stderr,
    /not the ones that were recorded/,
  );
});

test('bench swarm reads its tables by the settings that it is given', async () => {
  const large = writeFolder({ ...STARTER_TABLES, 'npc.ini': `${';'.repeat(999)}\n`.repeat(1_100) });
  const { stderr } = await aushard(['bench', 'swarm', '--content', large, '--set', 'limits.table_mb=1']);
  assert.match(stderr, /npc.ini: .*over the limit of 1048576/);
});

test.run();
