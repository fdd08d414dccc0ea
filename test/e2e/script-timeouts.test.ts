import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { aushard, eventually, killShards, startShardProcess } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

test.after.each(killShards);

test('a script that timed out runs again, and its recording replays on a machine where it is fast', async () => {
  const [scripts, folder] = [tempFolder(), tempFolder()];
  const [recording, slow] = [join(folder, 'timeout.rec'), join(folder, 'slow')];
  writeFileSync(slow, '');
  writeFileSync(
    join(scripts, 'sower.ts'),
    `import { existsSync } from 'node:fs';
    import { defineSystem } from 'aushard';
    export default defineSystem({ name: 'sower', run({ act, random }) {
      act.spawn(450, random.near({ x: 0, z: 0 }, 9000));
      if (existsSync(${JSON.stringify(slow)})) for (;;) random.fraction();
    } });`,
  );
  const shard = await startShardProcess(tempFolder(), ['--behaviours', scripts, '--record', recording]);
  const logged = (message) => eventually(() => shard.logs.some(({ msg }) => message.test(msg)), message);
  await logged(/switched off/);
  rmSync(slow);
  await logged(/tried again/);
  await shard.stop();

  const { matches, timedOut } = JSON.parse((await aushard(['replay', recording, '--json'])).stdout);
  assert.equal([matches, timedOut], [true, ['sower']]);
});

test.run();
