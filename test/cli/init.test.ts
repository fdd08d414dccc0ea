import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const TSC = join(import.meta.dirname, '../../node_modules/typescript/bin/tsc');
const SECRETS = [
  'data/store/data.mdb',
  'aushard.toml',
  'old/monday.backup',
  'play.rec',
  'play.rec.1',
  'shard.creds',
  'key.pem',
];

test('init keeps secrets from git and from other users, with or without a .gitignore of the owner', async () => {
  for (const own of [[], ['notes.txt']]) {
    const cwd = tempFolder();
    const git = (...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
    if (own.length > 0) writeFileSync(join(cwd, '.gitignore'), own[0]);
    assert.is((await aushard(['init', cwd])).status, 0);
    git('init');
    const ignored = git('check-ignore', ...SECRETS, 'notes.txt', 'tsconfig.json', 'content/itemdatatable.txt');
    assert.equal(ignored.trim().split('\n'), [...SECRETS, ...own]);
    for (const table of ['skilltemplate.ini', 'skillspec.txt', 'skillconst.txt'])
      assert.ok(existsSync(join(cwd, 'content', table)), table);
    if (process.platform !== 'win32') assert.is(statSync(join(cwd, 'aushard.toml')).mode & 0o777, 0o600);
  }
});

test('a project that has moved type-checks from its own files alone, and --types renews them', async () => {
  const [first, cwd] = [join(tempFolder(), 'first'), join(realpathSync(tempFolder()), 'moved here')];
  await aushard(['init', first]);
  await aushard(['behaviour', 'new', 'grumpy'], { cwd: first });
  renameSync(first, cwd);
  const tsconfig = readFileSync(join(cwd, 'tsconfig.json'), 'utf8');
  assert.not.match(tsconfig, /"(\/|\.\.|\w:)/);

  rmSync(join(cwd, '.aushard'), { recursive: true });
  assert.is((await aushard(['init', '--types', '.'], { cwd })).status, 0);
  assert.is(readFileSync(join(cwd, 'tsconfig.json'), 'utf8'), tsconfig);
  const tsc = (...flags: string[]) =>
    spawnSync(process.execPath, [TSC, '--pretty', 'false', ...flags], { cwd, encoding: 'utf8' })
      .stdout.trim()
      .split(/\r?\n/);
  const isOwn = (file: string) => resolve(file).startsWith(cwd) || /\/lib\.[\w.]+d\.ts$/.test(file);
  const lines = tsc('--listFiles');
  assert.equal(
    lines.filter((line) => !isOwn(line) || line.includes('error TS')),
    [],
  );
  assert.ok(lines.some((line) => line.endsWith('testing/index.d.ts')));
  // A file that the copy lacks would silently make types `any`. So would a type inferred by zod, which is not copied.
  assert.equal(
    tsc('--skipLibCheck', 'false').filter((line) => !/^$|module 'zod'/.test(line)),
    [],
  );
  const infers = (file: string) => /\bz\.(infer|input|output)\b/.test(readFileSync(file, 'utf8'));
  assert.equal(
    lines.filter((file) => file.includes('/src/scripting/') && infers(file)),
    [],
  );
});

test.run();
