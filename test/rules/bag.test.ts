import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GOLD_TID } from '../../src/tables/content.ts';
import { Arena, at, inBag, item, kindsOf, range, SWORD_TID, wearing } from '../support/arena.ts';

const HERB = 190;
const STONE = 191;
const NO_SLOT = -1;
const ODD_COUNTS = [0, -1, -(2 ** 31), 2 ** 31 - 1];

const bagOf = ({ items }) =>
  items
    .filter(({ worn }) => !worn)
    .map(({ slot, tid, count }) => [slot, tid, count])
    .sort((a, b) => a[0] - b[0]);

/** Herbs stack to ten. */
function annWith(state = {}, settings = {}) {
  const arena = new Arena({ settings, items: [item(HERB, { stack: 10 }), item(STONE)] });
  const items = [inBag(HERB, 0, 6), inBag(HERB, 1, 4), inBag(HERB, 2, 5), inBag(STONE, 3), wearing(SWORD_TID, 10)];
  const ann = arena.join(at(10, 20, 30), { items, ...state });
  const ask = (kind, from, fields = {}) => kindsOf(ann.ask({ kind, itemId: ann.inSlot(from).liveId, ...fields }));
  return { arena, ann, ask, before: bagOf(ann) };
}

test('R-BAG-3: an item moves to a free slot, and stays the same item', () => {
  const { arena, ann, ask } = annWith();
  const { id, liveId } = ann.inSlot(3);
  assert.equal(ask('moveItem', 3, { slot: 124 }), ['itemPlaced']);
  assert.equal([ann.inSlot(3), ann.inSlot(124).id, ann.inSlot(124).liveId], [undefined, id, liveId]);
  assert.ok(arena.world.components.Saved.unsaved.has(ann.entity));
});

test('R-BAG-3: a stack merges into another when the total fits exactly', () => {
  const { ann, ask } = annWith();
  assert.equal(ask('moveItem', 1, { slot: 0 }), ['itemRemoved', 'itemChanged']);
  assert.equal(bagOf(ann).slice(0, 2), [
    [0, HERB, 10],
    [2, HERB, 5],
  ]);
});

test('R-BAG-3: a move onto too full a stack, another item, itself or no slot is answered with the old place', () => {
  const { ann, ask, before } = annWith();
  for (const slot of [0, 3, 2, NO_SLOT, 125]) assert.equal(ask('moveItem', 2, { slot }), ['itemPlaced']);
  assert.equal(ask('dropItem', 2), ['itemPlaced']);
  assert.equal(bagOf(ann), before);
  assert.is(ann.timeline.at(-1).item.slot, 2);
});

test('R-BAG-3: a split makes a new item in a free slot', () => {
  const { ann, ask } = annWith();
  assert.equal(ask('splitItem', 0, { count: 5, slot: 9 }), ['itemAdded', 'itemChanged']);
  assert.equal([ann.inSlot(0).count, ann.inSlot(9).count], [1, 5]);
  for (const key of ['id', 'liveId']) assert.is(new Set(ann.items.map((held) => held[key])).size, 6);
});

test('R-BAG-3: a split of none, all or more, or into a slot that is not free, changes nothing', () => {
  const { ann, ask, before } = annWith();
  for (const count of [...ODD_COUNTS, 6, 7]) ask('splitItem', 0, { count, slot: 9 });
  for (const slot of [0, 1, 3, NO_SLOT]) ask('splitItem', 0, { count: 1, slot });
  assert.equal(bagOf(ann), before);
});

test("R-BAG-3: an item in the bag can be destroyed, but not one that is worn or someone else's", () => {
  const { arena, ann, ask, before } = annWith();
  const bob = arena.join();
  assert.equal(bob.ask({ kind: 'destroyItem', itemId: ann.inSlot(0).liveId }), []);
  ann.ask({ kind: 'destroyItem', itemId: ann.wornOn(10).liveId });
  assert.equal(ask('destroyItem', 0), ['itemRemoved']);
  assert.equal([bagOf(ann), ann.wornOn(10).tid], [before.slice(1), SWORD_TID]);
});

test("R-GOLD-2: dropped gold lands at the player's feet, is anyone's at once, and vanishes after 45 s", () => {
  const { arena, ann } = annWith({ gold: 100 });
  const bob = arena.join();
  ann.ask({ kind: 'dropGold', count: 30 });
  const landed = arena.now;
  ann.ask({ kind: 'dropGold', count: 70 });
  const [left, taken] = arena.piles;
  assert.equal([left.tid, left.count, left.position, ann.state.gold], [GOLD_TID, 30, at(10, 20, 30), 0]);
  assert.ok(bob.tryToTake(taken));
  assert.is(bob.state.gold, 70);
  assert.is(
    arena.until(() => !left.exists),
    landed + 45_000,
  );
});

test('R-VIEW-5: a pile that is dropped and picked up in one tick is never shown', () => {
  const { arena, ann } = annWith({ gold: 100 });
  ann.send({ kind: 'dropGold', count: 30 });
  assert.ok(ann.tryToTake({ id: 0x3000_0001 }));
  const bob = arena.join();
  arena.wait(1_000);
  assert.equal([ann.state.gold, [...ann.view], [...bob.view]], [100, [bob.id], [ann.id]]);
});

test('R-GOLD-2: dropping none, a negative amount or more than is held changes nothing', () => {
  const { arena, ann } = annWith({ gold: 100 });
  for (const count of [...ODD_COUNTS, 101]) assert.equal(ann.ask({ kind: 'dropGold', count }), []);
  assert.equal([ann.state.gold, arena.piles], [100, []]);
});

test('gold is kept when the ground is full, or when one player has dropped its share', () => {
  for (const limit of ['limits.ground_items', 'limits.dropped_piles']) {
    const { arena, ann } = annWith({ gold: 100 }, { [limit]: 3 });
    for (const _ of range(5)) ann.ask({ kind: 'dropGold', count: 1 });
    assert.equal([ann.state.gold, arena.piles.length, ann.notices.length], [97, 3, 2], limit);
  }
});

test.run();
