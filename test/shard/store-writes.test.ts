// What lmdb leaves to its user.
import { join } from 'node:path';
import { open } from 'lmdb';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { refusalOf, withShard } from '../support/stepped-shard.ts';

test(
  'a transaction that throws leaves nothing behind, and does not take its neighbours with it',
  withShard(async ({ store }) => {
    const write = (name: string, fails: boolean) =>
      store.transaction(() => {
        store.names.putSync(name, store.next('character'));
        if (fails) throw new Error('halfway');
      });
    const outcomes = await Promise.all([write('a', false), write('b', true), write('c', false)].map(refusalOf));
    assert.equal(outcomes, ['accepted', 'halfway', 'accepted']);
    assert.equal(
      ['a', 'b', 'c'].map((name) => store.names.get(name)),
      [1, undefined, 2],
    );
  }),
);

test(
  'the store is open in the mode in which a write is on disk before it resolves',
  withShard(async ({ dataFolder }) => {
    // No test can cut the power. lmdb lets the mode be known only by refusing to share the store with the other one.
    const path = join(dataFolder, 'store');
    assert.throws(() => open({ path, noSubdir: false, overlappingSync: true }), /opened without this flag/);
  }),
);

test.run();
