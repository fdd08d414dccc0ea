import { statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { aushard, json, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

test.after(killShards);

test('admin runs commands on the running shard, and audit lists them and the shell commands, after a kill and a restore', async () => {
  const [data, file] = [tempFolder(), join(tempFolder(), 'early.backup')];
  const run = (...args) => aushard([...args, '--data', data], { input: 'correct horse' });
  const shard = await startShardProcess(data, ['--set', 'log.level=silent']);
  assert.match((await json('admin', '/token_create bot 1', '--data', data)).reply, /\naushard_[\da-f]{48}$/);
  if (process.platform !== 'win32') assert.is(statSync(join(data, 'admin.json')).mode & 0o077, 0);
  await run('backup', file);
  await run('account', 'create', 'ann', '--password-stdin', '--set', 'metrics.token=hunter22');
  await run('admin', 'token_revoke bot');
  const refused = await run('admin', '/kick Nobody');
  assert.equal([refused.status, refused.stdout], [1, 'Nobody is not online.\n']);
  await shard.stop('SIGKILL');
  const unheard = await run('admin', '/who');
  assert.equal([unheard.status, unheard.stdout], [1, '']);
  assert.match(unheard.stderr, /^error: no shard is running on /);

  assert.equal((await json('restore', file, '--data', data)).kept.tokensRevoked, ['bot']);
  assert.equal(
    (await json('audit', '--data', data)).map(
      ({ line, outcome }) => `${line.replace(/ \S+\.backup| --data.*/g, '')}: ${outcome}`,
    ),
    [
      '/token_create bot 1: ok',
      'aushard backup: ok',
      'aushard account create ann --password-stdin --set metrics.token=[secret]: ok',
      '/token_revoke bot: ok',
      '/kick Nobody: refused',
      'aushard restore: ok',
    ],
  );
});

test.run();
