import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GOLD_CAP } from '../../src/contracts/characters.ts';
import { ItemType, NpcFunction, Part } from '../../src/tables/content.ts';
import { Arena, at, filling, inBag, item, range, SWORD_TID, wearing } from '../support/arena.ts';

const [POTION, STONE] = [700, 701];
const step = (player, kind: string, fields = {}) => player.ask({ kind: 'trade', request: { kind, ...fields } });
const stepsOf = (events) => events.filter(({ kind }) => kind === 'traded').map((event) => event.step);
const offer = (player, slot: number) => step(player, 'offerItem', { itemId: player.inSlot(slot).liveId });
const onOffer = (player) => player.items.filter(({ tradeSlot }) => tradeSlot !== undefined);
const wealthOf = (...players) => players.map(({ state }) => ({ gold: state.gold, items: state.items }));
const order = (arena, player, given) =>
  arena.world.commands.push({ kind: 'order', serial: 0, order: { ...given, playerId: player.id } });

function meeting(annHas = {}, bobHas = {}) {
  const arena = new Arena({
    items: [item(POTION, { itemType: ItemType.usable, restoresHp: 5, stack: 10, buyPrice: 1 }), item(STONE)],
    npcs: [{ functions: [{ function: NpcFunction.shop, value: 1 }] }],
    shops: new Map([[1, { entries: [{ tid: POTION, count: 1 }] }]]),
  });
  const ann = arena.join(at(0), { gold: 100, hp: 1, items: [inBag(POTION, 0, 3), inBag(POTION, 1, 2)], ...annHas });
  const bob = arena.join(at(1_500), { gold: 50, items: [inBag(STONE, 0)], ...bobHas });
  return { arena, ann, bob };
}

function trading(...has) {
  const { arena, ann, bob } = meeting(...has);
  step(ann, 'ask', { otherId: bob.id });
  step(bob, 'accept');
  return { arena, ann, bob };
}

function agree(...players) {
  for (const kind of ['lock', 'confirm']) for (const player of players) step(player, kind);
}

function assertOff(arena, players, reason: RegExp) {
  assert.is(arena.world.components.Trader.traders.size, 0);
  for (const player of players) {
    assert.equal([stepsOf(player.timeline).at(-1), onOffer(player)], ['cancelled', []]);
    assert.match(player.notices.at(-1), reason);
  }
}

test('R-TRADE-1: only a living, free player within 1,500 can be asked', () => {
  const { arena, ann, bob } = meeting();
  const [far, dead, third] = [arena.join(at(-1_501)), arena.join(), arena.join(at(700))];
  order(arena, dead, { kind: 'kill' });
  for (const otherId of [far.id, dead.id, ann.id, arena.npcs[0].id, 0])
    assert.equal(stepsOf(step(ann, 'ask', { otherId })), ['cancelled']);
  assert.equal(stepsOf(step(dead, 'ask', { otherId: ann.id })), ['cancelled']);

  step(ann, 'ask', { otherId: bob.id });
  assert.equal([stepsOf(bob.timeline), third.heard('tradingChanged').length], [['asked'], 2]);
  assert.equal(stepsOf(step(third, 'ask', { otherId: bob.id })), ['cancelled']);
  assert.equal(stepsOf([...step(ann, 'ask', { otherId: third.id }), ...step(ann, 'accept')]), []);
  assert.equal(stepsOf(step(bob, 'accept')), ['opened']);
});

test('R-GROUP-2: a request to trade can be refused beforehand, and lapses after 60 s', () => {
  const { arena, ann, bob } = meeting();
  bob.ask({ kind: 'refuse', refuses: ['trade'] });
  assert.equal(stepsOf(step(ann, 'ask', { otherId: bob.id })), ['refused']);
  bob.ask({ kind: 'refuse', refuses: ['party'] });
  step(ann, 'ask', { otherId: bob.id });
  arena.wait(59_950);
  assert.is(arena.world.components.Trader.traders.size, 2);
  arena.step();
  assertOff(arena, [ann, bob], /did not answer/);
});

test('R-TRADE-2: twelve stacks from the bag at most, and only gold that the player has', () => {
  const items = [wearing(SWORD_TID, Part.rightHand), ...range(13).map((slot) => inBag(STONE, slot))];
  const { ann, bob } = trading({ items });
  const before = wealthOf(ann);
  step(ann, 'offerItem', { itemId: ann.wornOn(Part.rightHand).liveId });
  step(ann, 'offerItem', { itemId: bob.inSlot(0).liveId });
  for (const slot of [0, ...range(13)]) offer(ann, slot);
  assert.equal(
    onOffer(ann).map(({ slot, tradeSlot }) => [slot, tradeSlot]),
    range(12).map((slot) => [slot, slot]),
  );
  for (const gold of [100, 101, -1, 0.5, 2 ** 63, 40]) step(ann, 'offerGold', { gold });
  assert.equal(
    bob.timeline.filter((event) => event.step === 'otherOfferedGold').map(({ gold }) => gold),
    [100, 40],
  );
  assert.equal(wealthOf(ann), before);
});

test('R-TRADE-3: nothing changes a stack that is on offer', () => {
  const { arena, ann } = trading({ items: [inBag(POTION, 0, 3), inBag(POTION, 1, 2), inBag(SWORD_TID, 2)] });
  for (const slot of [0, 2]) offer(ann, slot);
  const [offered, npcId] = [onOffer(ann), arena.npcs[0].id];
  const [{ entries }] = ann.ask({ kind: 'listShop', npcId });
  for (const { liveId: itemId } of offered)
    for (const kind of ['moveItem', 'splitItem', 'equip', 'useItem', 'destroyItem', 'sell'])
      ann.ask({ kind, itemId, slot: 9, count: 1 });
  ann.ask({ kind: 'moveItem', itemId: ann.inSlot(1).liveId, slot: 0 });
  order(arena, ann, { kind: 'give', gift: { tid: POTION, count: 1 } });
  ann.ask({ kind: 'buy', itemId: entries[0].id, count: 1, slot: 0 });
  assert.equal([onOffer(ann), ann.inSlot(1).count, ann.hp], [offered, 4, 1]);
});

test('R-TRADE-4: a locked offer is fixed, and nobody confirms before both are', () => {
  const { ann, bob } = trading();
  offer(ann, 0);
  step(ann, 'lock');
  offer(ann, 1);
  step(ann, 'takeBack', { itemId: ann.inSlot(0).liveId });
  step(ann, 'offerGold', { gold: 1 });
  for (const player of [ann, bob]) step(player, 'confirm');
  assert.equal([onOffer(ann).length, stepsOf(bob.timeline)], [1, ['asked', 'opened', 'otherLocked']]);
});

test('R-TRADE-4: an offer that changes at the last moment is not taken for the one that was confirmed', () => {
  const { arena, ann, bob } = trading();
  const before = wealthOf(ann, bob);
  step(ann, 'offerGold', { gold: 100 });
  offer(bob, 0);
  for (const player of [ann, bob]) step(player, 'lock');
  step(ann, 'confirm');
  step(bob, 'unlock');
  step(bob, 'takeBack', { itemId: bob.inSlot(0).liveId });
  step(bob, 'lock');
  step(bob, 'confirm');
  step(ann, 'confirm');
  assert.equal(wealthOf(ann, bob), before);
  assert.match(ann.notices.at(-1), /just changed/);
  arena.wait(500);
  assert.equal(stepsOf(step(ann, 'confirm')), ['confirmed', 'done']);
});

test('R-TRADE-5: everything changes hands in one tick, and in the ledger', () => {
  const { arena, ann, bob } = trading();
  const [potions, kept, stone] = [...ann.state.items, ...bob.state.items];
  for (const [player, gold] of [
    [ann, 100],
    [bob, 7],
  ]) {
    offer(player, 0);
    step(player, 'offerGold', { gold });
  }
  arena.world.components.Saved.unsaved.drain();
  agree(ann, bob);
  assert.equal(wealthOf(ann, bob), [
    { gold: 7, items: [kept, stone] },
    { gold: 143, items: [potions] },
  ]);
  assert.equal(
    [arena.world.components.Saved.unsaved.size, arena.world.components.Trader.traders.size, onOffer(bob)],
    [2, 0, []],
  );
  const ofPotions = arena.world.bus
    .of('inventoryChanged')
    .flatMap(({ entry }) => (entry.item === potions.id ? [entry] : []));
  assert.equal(
    ofPotions.map(({ cause, characterId, otherId, change }) => [cause, characterId, otherId, change]),
    [
      ['traded', ann.id, bob.id, -3],
      ['traded', bob.id, ann.id, 3],
    ],
  );
});

test('R-TRADE-5: full bags can swap, and a purse can be filled to the cap', () => {
  const { ann, bob } = trading({ items: filling(POTION) }, { items: filling(STONE), gold: GOLD_CAP - 100 });
  for (const player of [ann, bob]) offer(player, 7);
  step(ann, 'offerGold', { gold: 100 });
  agree(ann, bob);
  assert.equal([ann.inSlot(7).tid, bob.inSlot(7).tid, bob.state.gold], [STONE, POTION, GOLD_CAP]);
});

for (const [bobHas, reason] of [
  [{ items: filling(STONE) }, /Player2 has no room/],
  [{ gold: GOLD_CAP - 99 }, /Player2 cannot hold/],
]) {
  test(`R-TRADE-5: nothing changes hands if ${reason.source}`, () => {
    const { arena, ann, bob } = trading({}, bobHas);
    const before = wealthOf(ann, bob);
    for (const player of [ann, bob]) offer(player, 0);
    offer(ann, 1);
    step(ann, 'offerGold', { gold: 100 });
    agree(ann, bob);
    assert.equal(wealthOf(ann, bob), before);
    assertOff(arena, [ann, bob], reason);
  });
}

const UPSETS = {
  'has died': (arena, ann) => order(arena, ann, { kind: 'kill' }),
  'too far apart': (_, ann) => ann.teleport(at(-1)),
  'no longer has the gold': (_, ann) => ann.send({ kind: 'dropGold', count: 1 }),
  'has left': (_, ann) => ann.leave(),
};

for (const [reason, upset] of Object.entries(UPSETS)) {
  for (const isInLastTick of [false, true]) {
    test(`R-TRADE-6: it is off with "${reason}"${isInLastTick ? ', even in the tick of the last confirmation' : ''}`, () => {
      const { arena, ann, bob } = trading();
      const [before, { entity, items }] = [wealthOf(bob), ann];
      const held = items.map(({ id }) => id);
      for (const player of [ann, bob]) offer(player, 0);
      step(ann, 'offerGold', { gold: 100 });
      for (const player of [ann, bob]) step(player, 'lock');
      step(ann, 'confirm');
      upset(arena, ann);
      if (isInLastTick) step(bob, 'confirm');
      else arena.step();
      assertOff(arena, [bob], new RegExp(reason));
      assert.equal(wealthOf(bob), before);
      assert.equal(
        arena.world.components.Inventory.items[entity].map(({ id, tradeSlot }) => tradeSlot ?? id),
        held,
      );
    });
  }
}

test('R-PACE-2: a trade’s entries count for both sides, whoever confirms last', () => {
  const stones = { items: range(12).map((slot) => inBag(STONE, slot)) };
  const { arena, ann, bob } = meeting(stones, stones);
  let trades = 0;
  for (; trades < 100 && stepsOf(step(ann, 'ask', { otherId: bob.id })).join() !== 'cancelled'; trades++) {
    step(bob, 'accept');
    for (const player of [ann, bob])
      for (const { liveId } of player.items)
        player.send({ kind: 'trade', request: { kind: 'offerItem', itemId: liveId } });
    arena.step();
    agree(ann, bob);
  }
  // 24 entries each, from 1,000 and the few that come back meanwhile.
  assert.ok(trades >= 42 && trades <= 46, `${trades} trades`);
});

test('R-TRADE-1: a player whose view is being rebuilt, and who would not see the request, cannot be asked', () => {
  const { arena, ann, bob } = meeting();
  bob.view.clear();
  arena.world.commands.push({ kind: 'rebuildView', playerId: bob.id, known: new Map() });
  assert.equal(stepsOf(step(ann, 'ask', { otherId: bob.id })), ['cancelled']);
});

test.run();
