import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ItemType } from '../../src/tables/content.ts';
import { Arena, at, BRUTE, inBag, item, kindsOf } from '../support/arena.ts';

const potion = (tid, fields) => item(tid, { itemType: ItemType.usable, stack: 99, cooldownMs: 2_000, ...fields });
const [RED, BLUE, PURPLE, SCROLL, JERKY] = [0, 1, 2, 3, 4];
const ITEMS = [
  potion(100 + RED, { restoresHp: 50, cooldownMs: 5_000 }),
  potion(100 + BLUE, { restoresMp: 10 }),
  potion(100 + PURPLE, { restoresHp: 5, restoresMp: 5 }),
  potion(100 + SCROLL, {}),
  potion(100 + JERKY, { itemType: ItemType.other, restoresHp: 50 }),
];

/** She has two of each, and at most 120 HP and 32 MP. */
function annWith(state, monsters = []) {
  const arena = new Arena({ items: ITEMS, monsters, dice: 0 });
  const ann = arena.join(at(0), { items: ITEMS.map(({ tid }, slot) => inBag(tid, slot, 2)), ...state });
  const drink = (slot) => kindsOf(ann.ask({ kind: 'useItem', itemId: ann.inSlot(slot).liveId }));
  return { arena, ann, drink, drinks: (slot) => drink(slot).includes('itemUsed') };
}

test('R-POTION-1: a potion restores at once, up to the maximum, in view of others, and the last one goes', () => {
  const { arena, ann, drink } = annWith({ hp: 40 });
  const bob = arena.join();
  assert.equal([drink(RED), ann.hp], [['itemChanged', 'itemUsed', 'statsChanged'], 90]);
  assert.is(bob.heard('statsChanged', ann).length, 1);
  arena.wait(5_000);
  assert.equal([drink(RED), ann.hp, ann.inSlot(RED)], [['itemRemoved', 'itemUsed', 'statsChanged'], 120, undefined]);
});

test('R-POTION-1: one with both restores both, and other items do nothing and are kept', () => {
  const { ann, drink } = annWith({ hp: 1, mp: 1 });
  assert.equal([drink(SCROLL), drink(JERKY), ann.inSlot(SCROLL).count, ann.inSlot(JERKY).count], [[], [], 2, 2]);
  drink(PURPLE);
  assert.equal([ann.hp, ann.state.mp], [6, 6]);
});

test('R-POTION-2, R-POTION-3: potions with HP share one cooldown, and the others a second', () => {
  const { arena, ann, drinks } = annWith({ hp: 1, mp: 1 });
  assert.ok(drinks(RED));
  const drunkAt = arena.now;
  assert.is(ann.heard('itemUsed')[0].cooldownMs, 5_000);
  assert.equal([drinks(PURPLE), drinks(BLUE), drinks(BLUE)], [false, true, false]);
  arena.stepToJustBefore(drunkAt + 4_950);
  assert.equal([drinks(PURPLE), drinks(PURPLE)], [false, true]);
});

test('R-POTION-3: a potion is kept when all that it restores is full', () => {
  const { ann, drinks } = annWith({ mp: 31 });
  assert.equal([drinks(RED), drinks(PURPLE), drinks(BLUE)], [false, true, false]);
  assert.equal([ann.inSlot(RED).count, ann.inSlot(BLUE).count], [2, 2]);
});

test('R-POTION-3, R-DEATH-3: the dead neither drink nor drop gold', () => {
  const { arena, ann, drinks } = annWith({ gold: 5 }, [BRUTE]);
  ann.fallTo(arena.monsters[0]);
  ann.ask({ kind: 'dropGold', count: 5 });
  assert.equal([drinks(RED), ann.hp, ann.inSlot(RED).count, ann.state.gold], [false, 0, 2, 5]);
});

test.run();
