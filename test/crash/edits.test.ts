import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { tempFolder } from '../support/folders.ts';
import { admin, backUpNow, storedOf, trade } from '../support/records.ts';
import { withShard } from '../support/stepped-shard.ts';

/** Returns the undo's line. Ann has been cheated, and then lost the rest of her gold. */
async function prepare(shard) {
  const [ann, bob] = [await shard.join('Ann'), await shard.join('Bob')];
  await admin(shard, '/money 100 Ann');
  await backUpNow(shard);
  const id = await trade(shard, [ann, 60, ann.model.inventory().at(-1)], [bob]);
  await admin(shard, '/money 0 Ann');
  return `/undo_trade ${id} confirm`;
}

test('SIGKILL in an undo or a restore of online players leaves it wholly done or not at all', async () => {
  const dataFolder = tempFolder();
  async function inShard(work) {
    let result;
    await withShard(async (shard) => void (result = await work(shard)), {}, { dataFolder })();
    return result;
  }
  const undo = await inShard(prepare);
  const read = () =>
    inShard((shard) => {
      assert.equal(checkStore(shard.store).problems, []);
      return ['Ann', 'Bob'].flatMap((name) => [storedOf(shard, name).gold, storedOf(shard, name).items.length]);
    });
  let before = await read();
  const kit = before[1] + 1;
  const cases = [
    [undo, [60, kit, 0, kit]],
    ['/restore_char Ann then.backup confirm', [100, kit, 0, kit]],
  ] as const;
  for (const [line, done] of cases) {
    for (const moment of ['queued', 'written']) {
      const [status] = await once(
        fork(join(import.meta.dirname, 'killed-editor.ts'), [dataFolder, line, moment], { silent: true }),
        'exit',
      );
      assert.ok(status === null || process.platform === 'win32', `${line} was not killed`);
      const after = await read();
      if (moment === 'written' || isDeepStrictEqual(after, done)) {
        assert.equal(after, done);
        break;
      }
      assert.equal(after, before);
    }
    before = done;
  }
});

test.run();
