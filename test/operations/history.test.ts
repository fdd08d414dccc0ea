import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, gunzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openEnvironment, storeFolderOf } from '../../src/roles/realm/store/environment.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';
import { play } from '../support/socket-player.ts';
import { withWebShard } from '../support/web-shard.ts';

async function history(data: string, ...args: string[]) {
  const { stderr, stdout } = await aushard(['history', ...args, '--json', '--data', data]);
  return { stderr, ids: [...new Set(JSON.parse(stdout).map(({ characterId }) => characterId))] };
}

test(
  'history names the account and former names, and --id finds a character whose name another has taken',
  withWebShard(async (shard) => {
    await shard.setUpGm();
    for (const name of ['Ann', 'Bob']) await (await play(shard.address, name)).close();
    for (const line of ['/rename_char Ann Anna', '/rename_char Bob Ann'])
      await shard.roles.realm.web.runCommand({ account: 'Admin', line });
    const [byName, byId] = [await history(shard.dataFolder, 'Ann'), await history(shard.dataFolder, '--id', '1')];
    assert.equal([byName.ids, byId.ids], [[2], [1]]);
    assert.match(byName.stderr, /Ann \(#2; account Bob; formerly Bob\)\.\nAnna .* had that name too; .* --id 1\./);
    assert.match(byId.stderr, 'Anna (#1; account Ann; formerly Ann)');
  }),
);

test('a character that was deleted from a store of format 2 is found by name and by id', async () => {
  const data = tempFolder();
  const backup = readFileSync(join(import.meta.dirname, '../fixtures/format-2/store.backup'));
  mkdirSync(storeFolderOf(data));
  writeFileSync(join(storeFolderOf(data), 'data.mdb'), gunzipSync(backup));
  // As that format wrote a deletion: with no account, and with these two subjects.
  const own = { at: '2026-01-01T00:00:00.000Z', characterId: 90, character: 'Gone', cause: 'character-deleted' };
  const page = deflateRawSync(JSON.stringify([{ ...own, name: 'Gold', tid: 4, change: 0, left: 0 }]));
  const root = openEnvironment(storeFolderOf(data));
  const [pages, index] = ['ledger', 'ledgerIndex'].map((name) => root.openDB({ name, encoding: 'binary' }));
  await pages.put(1_000, page);
  for (const subject of [90, 'name:gone']) await index.put([subject, 1_000], Buffer.alloc(0));
  await root.close();

  for (const { ids, stderr } of [await history(data, 'gone'), await history(data, '--id', '90')]) {
    assert.equal(ids, [90]);
    assert.match(stderr, 'Gone (#90; account unknown; deleted)');
  }
});

test.run();
