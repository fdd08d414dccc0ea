import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadState } from '../../src/roles/realm/roster.ts';
import { checkStore } from '../../src/roles/realm/store/check.ts';
import { withShard } from '../support/stepped-shard.ts';

const rewrite = (store, id, change) => store.states.putSync(id, JSON.stringify(change(loadState(store, id))));
const withItems = (store, id, change) => rewrite(store, id, (state) => ({ ...state, items: change(state.items) }));

for (const [damage, inflict, problem] of [
  [
    'a copied item',
    (store) => withItems(store, 2, (items) => [...items, { ...loadState(store, 1).items[0], worn: false, slot: 99 }]),
    /held by both Ann and Bea/,
  ],
  ['a vanished item', (store) => withItems(store, 1, (items) => items.slice(1)), /nobody holds it/],
  [
    'a stack that grew by itself',
    (store) => withItems(store, 1, ([first, ...rest]) => [{ ...first, count: 77 }, ...rest]),
    /of Ann is 77, and the ledger says/,
  ],
  [
    'two items in a slot',
    (store) => withItems(store, 1, (items) => [...items, { ...items[0], id: '0-0' }]),
    /Ann has two items in/,
  ],
  ['negative gold', (store) => rewrite(store, 1, (state) => ({ ...state, gold: -1 })), /Ann has a bad gold/],
  [
    'a position that is not a number',
    (store) => rewrite(store, 1, (state) => ({ ...state, position: { x: Number.NaN, y: 0, z: 0 } })),
    /Ann has a bad position.x/,
  ],
  ['a state that is not JSON', (store) => store.states.putSync(1, '{'), /state of Ann cannot be read/],
  ['a missing state', (store) => store.states.removeSync(2), /state of Bea cannot be read/],
  ['a missing profile', (store) => store.profiles.removeSync(2), /lists character 2, which is missing/],
  ['a missing account', (store) => store.accounts.removeSync('ann-account'), /Ann is not listed by its account/],
  ['a name that points astray', (store) => store.names.putSync('ann', 2), /name ann is kept for character 2/],
  ['a name that is free', (store) => store.names.removeSync('bea'), /name Bea is not reserved/],
  [
    'a ban with no sound end',
    (store) => store.bans.putSync('x', { reason: '', until: 'soon' }),
    /bans, x has a bad until/,
  ],
  [
    'a damaged ledger',
    (store) => store.ledger.pages.putSync(1, Buffer.from('junk')),
    /page 1 of the ledger is damaged/,
  ],
] as const) {
  test(
    `db check finds ${damage}`,
    withShard(async (shard) => {
      for (const name of ['Ann', 'Bea']) await shard.ticket(name);
      assert.equal(checkStore(shard.store).problems, []);
      inflict(shard.store);
      assert.match(checkStore(shard.store).problems.join('\n'), problem);
    }),
  );
}

test.run();
