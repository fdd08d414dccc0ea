import { execFileSync } from 'node:child_process';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const SECRETS = [
  'data/store/data.mdb',
  'aushard.toml',
  'old/monday.backup',
  'play.rec',
  'play.rec.1',
  'shard.creds',
  'key.pem',
];

test('init keeps secrets from git and from other users, with or without a .gitignore of the owner', () => {
  for (const own of [[], ['notes.txt']]) {
    const cwd = tempFolder();
    const git = (...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
    if (own.length > 0) writeFileSync(join(cwd, '.gitignore'), own[0]);
    assert.is(aushard(['init', cwd]).status, 0);
    git('init');
    const ignored = git('check-ignore', ...SECRETS, 'notes.txt', 'tsconfig.json', 'content/itemdatatable.txt');
    assert.equal(ignored.trim().split('\n'), [...SECRETS, ...own]);
    for (const table of ['skilltemplate.ini', 'skillspec.txt', 'skillconst.txt'])
      assert.ok(existsSync(join(cwd, 'content', table)), table);
    if (process.platform !== 'win32') assert.is(statSync(join(cwd, 'aushard.toml')).mode & 0o777, 0o600);
  }
});

test.run();
