import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Part } from '../../src/tables/content.ts';
import {
  Arena,
  at,
  DUMMY,
  filling,
  gear,
  inBag,
  item,
  kindsOf,
  SWORD_TID,
  TOUGH,
  weapon,
  wearing,
} from '../support/arena.ts';

const [MAIL, SHIELD, GREATSWORD, BOW, RING, STONE] = [101, 102, 103, 104, 105, 106];
const ITEMS = [
  gear(MAIL, Part.body, { defence: 5, con: 2 }),
  gear(SHIELD, Part.leftHand),
  weapon(GREATSWORD, { twoHanded: true }),
  weapon(BOW, { part: Part.leftHand, twoHanded: true }),
  gear(RING, Part.ring),
  item(STONE),
];

const wornBy = ({ items }) => Object.fromEntries(items.filter(({ worn }) => worn).map(({ slot, tid }) => [slot, tid]));
const equip = (player, slot = 0) => player.ask({ kind: 'equip', itemId: player.inSlot(slot).liveId });
const unequip = (player, part, slot = -1) => player.ask({ kind: 'moveItem', itemId: player.wornOn(part).liveId, slot });
const annWith = (...items) => new Arena({ items: ITEMS }).join(at(0), { items });

test("R-EQUIP-1: only equipment for parts 2 to 13 that suits the player's level, race, class and gender is worn", () => {
  const canWear = (fields) => {
    const ann = new Arena({ items: [gear(1, Part.body, fields)] }).join(at(0), { level: 5, items: [inBag(1, 0)] });
    equip(ann);
    return ann.items[0].worn;
  };
  const suited = [{}, { part: 13 }, { minLevel: 5, maxLevel: 5 }, { races: [2, 1], classes: [1], gender: 1 }];
  const unsuited = [
    { itemType: 1 },
    { part: 1 },
    { part: 14 },
    { minLevel: 6 },
    { maxLevel: 4 },
    { races: [2] },
    { classes: [2, 4] },
    { gender: 2 },
  ];
  for (const fields of suited) assert.ok(canWear(fields), JSON.stringify(fields));
  for (const fields of unsuited) assert.not(canWear(fields), JSON.stringify(fields));
});

test('R-EQUIP-2: what was on the part returns to the bag before the new item goes on, and viewers see both', () => {
  const ann = annWith(inBag(GREATSWORD, 0), wearing(SWORD_TID, Part.rightHand));
  const bob = ann.arena.join();
  const seenBefore = bob.timeline.length;
  const told = equip(ann).map(({ kind, item: held }) => [kind, held?.tid, held?.slot]);
  assert.equal(told, [
    ['itemPlaced', SWORD_TID, 1],
    ['itemPlaced', GREATSWORD, 10],
    ['statsChanged', undefined, undefined],
  ]);
  const seen = bob.timeline.slice(seenBefore).map(({ kind, item: held }) => [kind, held.tid]);
  assert.equal(seen, [
    ['itemRemoved', SWORD_TID],
    ['itemAdded', GREATSWORD],
  ]);
});

test('R-EQUIP-2: a second ring goes on the other hand, and a third replaces the first', () => {
  const ann = annWith(inBag(RING, 0), inBag(RING, 1), inBag(RING, 2));
  const ids = ann.items.map(({ id }) => id);
  for (const slot of [0, 1, 2]) equip(ann, slot);
  assert.equal([ann.inSlot(0).id, ann.wornOn(12).id, ann.wornOn(11).id], ids);
});

test('R-EQUIP-2: a two-handed item, new or already worn, empties the other hand', () => {
  const handsAfter = (tid, ...worn) => {
    const ann = annWith(inBag(tid, 0), ...worn);
    equip(ann);
    return wornBy(ann);
  };
  const [sword, shield] = [wearing(SWORD_TID, 10), wearing(SHIELD, 9)];
  assert.equal(handsAfter(SHIELD, sword), { 9: SHIELD, 10: SWORD_TID });
  assert.equal(handsAfter(GREATSWORD, sword, shield), { 10: GREATSWORD });
  assert.equal(handsAfter(BOW, sword), { 9: BOW });
  assert.equal(handsAfter(SHIELD, wearing(GREATSWORD, 10)), { 9: SHIELD });
  assert.equal(handsAfter(MAIL, wearing(GREATSWORD, 10)), { 2: MAIL, 10: GREATSWORD });
});

test('R-EQUIP-2: with a full bag one item can be swapped, but two cannot come off, nor one for nothing', () => {
  const swapper = annWith(inBag(GREATSWORD, 0), ...filling(STONE, 1), wearing(SWORD_TID, 10));
  equip(swapper);
  assert.equal([wornBy(swapper), swapper.inSlot(0).tid], [{ 10: GREATSWORD }, SWORD_TID]);

  const ann = annWith(inBag(GREATSWORD, 0), ...filling(STONE, 1), wearing(SWORD_TID, 10), wearing(SHIELD, 9));
  const before = ann.state.items;
  for (const refusal of [equip(ann), unequip(ann, 9)]) {
    assert.equal(kindsOf(refusal), ['notice', 'itemPlaced']);
    assert.is(refusal[0].text, 'Your bags are full.');
  }
  assert.equal(ann.state.items, before);
});

test('R-EQUIP-2, R-BAG-2: an item comes off into the slot asked for, or else the first free one', () => {
  for (const [wanted, slot] of [
    [7, 7],
    [0, 1],
    [-1, 1],
  ]) {
    const ann = annWith(inBag(STONE, 0), wearing(MAIL, 2));
    unequip(ann, 2, wanted);
    assert.equal([ann.inSlot(slot).tid, wornBy(ann)], [MAIL, {}]);
  }
});

test('R-EQUIP-3: stats follow what is worn, and HP is cut to a lowered maximum', () => {
  const ann = new Arena({ items: ITEMS }).join(at(0), { hp: 136, items: [wearing(MAIL, 2)] });
  const numbers = () => [ann.stats.defence, ann.stats.maxHp, ann.hp];
  assert.equal(numbers(), [8, 136, 136]);
  unequip(ann, 2);
  assert.equal(numbers(), [3, 120, 120]);
  equip(ann);
  assert.equal(numbers(), [8, 136, 120]);
});

test('R-EQUIP-5: a long fight wears nothing out and uses nothing up, and what was worn can still be taken off', () => {
  const arena = new Arena({
    items: [...ITEMS, item(194, { stack: 999 })],
    growth: TOUGH,
    monsters: [{ ...DUMMY, range: 170 }],
  });
  const ann = arena.join(at(0), { items: [wearing(BOW, 9), wearing(MAIL, 2), inBag(194, 0, 50)] });
  const before = [ann.state.items, ann.stats];
  ann.attack(arena.monsters[0]);
  arena.wait(120_000);
  assert.ok(ann.hitsBy(ann).length > 100 && ann.hitsBy(arena.monsters[0]).length > 50);
  assert.equal([ann.state.items, ann.stats], before);
  unequip(ann, 9);
  assert.is(ann.inSlot(1).tid, BOW);
});

test.run();
