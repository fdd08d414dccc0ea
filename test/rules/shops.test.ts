import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { NpcFunction } from '../../src/tables/content.ts';
import { Arena, at, BRUTE, filling, inBag, item, kindsOf, range, SWORD_TID, wearing } from '../support/arena.ts';

const [HERB, ARROW, JEWEL, STONE] = [190, 194, 300, 301];
const ITEMS = [
  item(HERB, { stack: 10, buyPrice: 10, sellPrice: 3 }),
  item(ARROW, { stack: 2_000, buyPrice: 0.25 }),
  item(JEWEL, { stack: 1e9, buyPrice: 1e9, sellPrice: 1e9 }),
  item(STONE),
];
const SHOPS = new Map([
  [
    1,
    {
      id: 1,
      entries: [
        { tid: HERB, count: 2 },
        { tid: ARROW, count: 100 },
        { tid: JEWEL, count: 1 },
      ],
    },
  ],
  [2, { id: 2, entries: range(85).map((index) => ({ tid: ARROW, count: index + 1 })) }],
]);
const selling = (value, position = at(0)) => ({ position, functions: [{ function: NpcFunction.shop, value }] });

/** Ann has listed the first of two shops. The third NPC has none. */
function market(state = {}, monsters = []) {
  const arena = new Arena({ dice: 0, items: ITEMS, shops: SHOPS, npcs: [selling(1), selling(2), {}], monsters });
  const ann = arena.join(at(0), { gold: 100, items: [], ...state });
  const list = (npc) => ann.ask({ kind: 'listShop', npcId: arena.npcs[npc].id });
  const [herbs, arrows, jewels] = list(0)[0].entries.map(({ id }) => id);
  const outcomeOf = (request) => ann.ask(request).find(({ kind }) => kind === 'shopAnswered')?.outcome;
  const buy = (itemId, count = 0, fields = {}) => outcomeOf({ kind: 'buy', itemId, count, slot: -1, ...fields });
  const sell = (held, fields = {}) => outcomeOf({ kind: 'sell', itemId: held.liveId, ...fields });
  return { arena, ann, list, buy, sell, herbs, arrows, jewels };
}

test('R-SHOP-1: beyond 1,500, or at an NPC with no shop, there is no answer', () => {
  const { ann, list, buy, sell, herbs } = market({ items: [inBag(STONE, 0)] });
  assert.equal(list(2), []);
  ann.teleport(at(1_501));
  assert.equal([buy(herbs), sell(ann.inSlot(0)), list(0)], [undefined, undefined, []]);
  ann.teleport(at(1_500));
  assert.equal([buy(herbs), sell(ann.inSlot(0))], ['bought', 'sold']);
});

test('R-SHOP-1: trading needs the shop that was listed last', () => {
  const { arena, list, buy, herbs } = market();
  assert.is(buy(herbs, 1, { npcId: arena.npcs[1].id }), undefined);
  assert.is(buy(herbs, 1, { npcId: arena.npcs[0].id }), 'bought');
  assert.equal(kindsOf(list(1)), ['shopClosed', 'shopListed']);
  assert.equal([buy(herbs, 1, { npcId: arena.npcs[0].id }), buy(herbs, 1)], [undefined, 'unknownItem']);

  const bob = arena.join(at(0), { gold: 100 });
  assert.equal(bob.ask({ kind: 'buy', npcId: arena.npcs[0].id, itemId: herbs, count: 1, slot: -1 }), []);
});

test('R-SHOP-2, R-WORLD-3: the list is the first 80 entries in order, with rounded unit prices and ids of their own', () => {
  const { list } = market();
  const first = list(0).at(-1).entries;
  const second = list(1).at(-1).entries;
  assert.equal(
    first.map(({ tid, count, price }) => [tid, count, price]),
    [
      [HERB, 2, 10],
      [ARROW, 100, 0],
      [JEWEL, 1, 1e9],
    ],
  );
  assert.equal(
    second.map(({ count }) => count - 1),
    range(80),
  );
  const ids = new Set([...first, ...second].map(({ id }) => id).filter((id) => id >>> 28 === 2));
  assert.is(ids.size, 83);
});

test("R-SHOP-3: the cost is the rounded total and at least 1, and no count means the entry's", () => {
  const { ann, buy, herbs, arrows } = market();
  const costOf = (entry, count) => {
    const before = ann.state.gold;
    assert.is(buy(entry, count), 'bought');
    return before - ann.state.gold;
  };
  assert.equal(
    [costOf(herbs, 0), costOf(herbs, 3), costOf(arrows, 1), costOf(arrows, 10), costOf(arrows, 0)],
    [20, 30, 1, 3, 25],
  );
  assert.equal([ann.inSlot(0).count, ann.inSlot(1).count], [5, 111]);
});

test('R-SHOP-4, R-BAG-2: a purchase can spend the last coin, and goes to the slot asked for', () => {
  const { ann, buy, herbs } = market();
  assert.is(buy(herbs, 10, { slot: 42 }), 'bought');
  assert.equal([ann.state.gold, ann.inSlot(42).count], [0, 10]);
  assert.equal(kindsOf(ann.timeline.slice(-3)), ['itemAdded', 'goldChanged', 'shopAnswered']);
});

test('R-SHOP-4: entry, count, gold and room are checked in that order, and a failure changes nothing', () => {
  const { ann, buy, herbs, jewels } = market({ gold: 50, items: filling(STONE) });
  const before = ann.state;
  assert.equal(
    [buy(7, -1), buy(herbs, 11), buy(herbs, 6), buy(herbs, 5)],
    ['unknownItem', 'badCount', 'notEnoughGold', 'noRoom'],
  );
  for (const count of [-1, -(2 ** 31), 2 ** 31 - 1]) assert.is(buy(herbs, count), 'badCount');
  // The second total is a multiple of 2^32.
  for (const count of [5, 2 ** 23, 1e9]) assert.is(buy(jewels, count), 'notEnoughGold');
  assert.equal(ann.state, before);
});

test('R-SHOP-5: any shop buys a whole stack from the bag, even for nothing', () => {
  const { ann, sell } = market({ items: [inBag(HERB, 0, 7), inBag(STONE, 1), wearing(SWORD_TID, 10)] });
  const herbs = ann.inSlot(0);
  assert.equal(
    [sell(herbs), sell(herbs), sell(ann.inSlot(1)), sell(ann.wornOn(10))],
    ['sold', 'unknownItem', 'sold', 'unknownItem'],
  );
  assert.equal([ann.state.gold, ann.items.length], [121, 1]);
});

test('R-SHOP-5, R-GOLD-1: a sale may reach the cap but not pass it', () => {
  const { ann, sell } = market({
    gold: 1e9 - 6,
    items: [inBag(HERB, 0, 3), inBag(JEWEL, 1, 2 ** 23), inBag(HERB, 2, 2)],
  });
  assert.equal(
    [0, 1, 2].map((slot) => sell(ann.inSlot(slot))),
    ['tooMuchGold', 'tooMuchGold', 'sold'],
  );
  assert.equal([ann.state.gold, ann.items.length], [1e9, 2]);
});

test('R-SHOP-6: a sale is bought back whole, once, for what it paid', () => {
  const { arena, ann, buy, sell } = market({ items: [inBag(HERB, 0, 7)] });
  const [before, herbs] = [ann.state, ann.inSlot(0)];
  assert.is(sell(herbs), 'sold');
  const bob = arena.join(at(0), { gold: 100 });
  bob.ask({ kind: 'listShop', npcId: arena.npcs[0].id });
  assert.is(bob.ask({ kind: 'buy', itemId: herbs.liveId, count: 0, slot: -1 })[0].outcome, 'unknownItem');
  assert.equal([buy(herbs.liveId, 1), buy(herbs.liveId)], ['bought', 'unknownItem']);
  assert.equal([ann.state.gold, ann.state.items], [before.gold, before.items]);
});

test('R-SHOP-6: only the last 12 sales are kept', () => {
  const { ann, buy, sell } = market({ items: filling(STONE, 0) });
  const sold = range(13).map((slot) => ann.inSlot(slot));
  for (const held of sold) sell(held);
  assert.equal([buy(sold[0].liveId), buy(sold[1].liveId)], ['unknownItem', 'bought']);
});

test('R-SHOP-6: buying back needs the price and a free slot', () => {
  const { ann, buy, sell, herbs } = market({ gold: 0, items: [inBag(HERB, 0, 10), ...filling(STONE, 1)] });
  const sold = ann.inSlot(0);
  assert.equal([sell(sold), buy(herbs, 1), buy(sold.liveId)], ['sold', 'bought', 'notEnoughGold']);

  const rich = market({ items: [inBag(HERB, 0, 10), ...filling(STONE, 1)] });
  const own = rich.ann.inSlot(0);
  assert.equal([rich.sell(own), rich.buy(rich.herbs, 1), rich.buy(own.liveId)], ['sold', 'bought', 'noRoom']);
});

test('a player gets 20 lists at once, and then 10 a second', () => {
  const { arena, ann } = market();
  const flood = () => {
    arena.wait(1_000);
    const before = ann.heard('shopListed').length;
    for (const _ of range(30)) ann.send({ kind: 'listShop', npcId: arena.npcs[0].id });
    arena.step();
    return ann.heard('shopListed').length - before;
  };
  assert.equal([flood(), flood()], [20, 10]);
});

test('R-DEATH-3: the dead cannot trade', () => {
  const { arena, ann, list, buy, sell, herbs } = market({ items: [inBag(HERB, 0)] }, [BRUTE]);
  ann.fallTo(arena.monsters[0]);
  assert.equal([buy(herbs), sell(ann.inSlot(0)), list(0)], [undefined, undefined, []]);
});

test.run();
