import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { slotFor } from '../../systems/items/slots.ts';
import { Arena, always, at, item, PREY, range, SWORD_TID } from '../support/arena.ts';

const HERB = 190;
const STONE = 191;

const inBag = (slot, tid = STONE, count = 1) => ({ id: `owned-${slot}`, tid, count, worn: false, slot });
const bagOf = ({ state }) => state.items.filter(({ worn }) => !worn).map(({ slot, tid, count }) => [slot, tid, count]);

/** Ann has just made a kill, and its pile lies at the origin: three herbs, which stack to ten, unless `monster` differs. */
function afterKill(state = {}, monster = { drops: [always(HERB, 3)] }) {
  const arena = new Arena({
    dice: 0.5,
    items: [item(HERB, { stack: 10 }), item(STONE)],
    monsters: [{ ...PREY, home: at(0), ...monster }],
  });
  const [ann, bob] = [arena.join(at(0), state), arena.join()];
  const landed = ann.slay(arena.monsters[0]);
  return { arena, ann, bob, landed, pile: arena.piles[0] };
}

test("R-PICK-1, R-LOOT-8: a pile is the killer's for 30 s, and then anyone's", () => {
  const { arena, bob, landed, pile } = afterKill();
  assert.not(bob.tryToTake(pile));
  arena.stepToJustBefore(landed + 29_950);
  assert.not(bob.tryToTake(pile));
  arena.step();
  assert.ok(bob.tryToTake(pile));
});

test("R-PICK-1: a pile stays its owner's over a logout, and does not pass to whoever gets the owner's entity", () => {
  const { arena, ann, pile } = afterKill();
  const { entity } = ann;
  ann.leave();
  arena.step();
  const cat = arena.join();
  assert.is(cat.entity, entity);
  assert.not(cat.tryToTake(pile));
  assert.ok(arena.join(at(0), { id: ann.id }).tryToTake(pile));
});

test('R-PICK-2, R-PICK-4: a pile can be taken from 2,000 away, and stays when asked for from farther', () => {
  const { ann, pile } = afterKill();
  ann.teleport(at(1_200, 1_601));
  assert.equal([ann.tryToTake(pile), ann.sees(pile), bagOf(ann)], [false, true, []]);
  ann.teleport(at(1_200, 1_600));
  assert.ok(ann.tryToTake(pile));
});

test('R-PICK-3: a pile that is taken goes into the bag, is due for saving, and disappears for all', () => {
  const { arena, ann, bob, pile } = afterKill();
  arena.world.components.Saved.unsaved.drain();
  assert.ok(ann.tryToTake(pile));
  assert.equal([bagOf(ann), ann.heard('itemAdded').length], [[[0, HERB, 3]], 1]);
  assert.equal([ann.sees(pile), bob.sees(pile), bob.heard('pickUpAnswered')], [false, false, []]);
  assert.ok(arena.world.components.Saved.unsaved.has(ann.entity));
});

test('R-PICK-3: of several requests for a pile in one tick, only the first gets it', () => {
  const { arena, ann, bob, pile } = afterKill();
  arena.wait(31_000);
  for (const player of [bob, ann, bob]) player.pickUp(pile);
  arena.step();
  const answers = (player) => player.heard('pickUpAnswered').map(({ taken }) => taken);
  assert.equal([answers(bob), answers(ann)], [[true, false], [false]]);
  assert.equal([bagOf(bob), bagOf(ann)], [[[0, HERB, 3]], []]);
});

test('R-PICK-4: an id that is unknown, or not that of a pile, is refused', () => {
  const { arena, ann, bob, pile } = afterKill();
  for (const thing of [{ id: pile.id + 1 }, { id: 0 }, { id: -1 }, bob, ann, arena.monsters[0]]) {
    assert.not(ann.tryToTake(thing));
  }
  assert.equal([pile.exists, bagOf(ann)], [true, []]);
});

test("R-PICK-4, R-LOOT-9: a new pile in a taken one's entity answers to neither its id nor its expiry", () => {
  const { arena, ann, pile } = afterKill({}, { count: 2, drops: [always(HERB, 3)] });
  const { entity } = pile;
  assert.ok(ann.tryToTake(pile));
  arena.wait(10_000);
  const landed = ann.slay(arena.monsters[1]);
  const [next] = arena.piles;
  assert.is(next.entity, entity);
  assert.not(ann.tryToTake(pile));
  assert.is(arena.until(() => !ann.sees(next)) - landed, 45_000);
});

test('R-BAG-1: a pile takes the first free of 125 slots, which worn items do not use', () => {
  const sword = { id: 'sword', tid: SWORD_TID, count: 1, worn: true, slot: 10 };
  for (const free of [[0, 5], [10, 30], [124]]) {
    const taken = range(125).filter((slot) => !free.includes(slot));
    const { ann, pile } = afterKill({ items: [sword, ...taken.map((slot) => inBag(slot))] });
    assert.ok(ann.tryToTake(pile));
    assert.equal(bagOf(ann).at(-1), [free[0], HERB, 3]);
  }
});

test('R-BAG-2: a pile joins the first stack with room for all of it, and tops up no other', () => {
  const { ann, pile } = afterKill({ items: [inBag(9, HERB, 1), inBag(4, HERB, 7), inBag(2, HERB, 8), inBag(1)] });
  assert.ok(ann.tryToTake(pile));
  assert.equal(
    bagOf(ann).map(([, , count]) => count),
    [1, 10, 8, 1],
  );
  assert.equal([ann.heard('itemChanged')[0].item.id, ann.heard('itemAdded')], ['owned-4', []]);
});

test('R-BAG-2, R-PICK-4: a full bag takes a pile only into a stack with room, and otherwise nothing changes', () => {
  const outcomes = [7, 8].map((herbs) => {
    const { ann, pile } = afterKill({ items: [...range(124).map((slot) => inBag(slot)), inBag(124, HERB, herbs)] });
    return [ann.tryToTake(pile), pile.exists, bagOf(ann).length, bagOf(ann).at(-1)[2]];
  });
  assert.equal(outcomes, [
    [true, false, 125, 10],
    [false, true, 125, 8],
  ]);
});

test('R-BAG-2: the slot asked for comes after a stack with room, and before the first free one', () => {
  const items = [inBag(0), inBag(3, HERB, 7)];
  const slot = (count, wanted) => slotFor(items, { tid: HERB, count }, 10, wanted);
  assert.equal([slot(3, 50), slot(4, 50), slot(4, 124), slot(4, 0), slot(4, 125)], [3, 50, 124, 1, 1]);
});

test('R-GOLD-1: gold needs no room in the bag, and a pile that would pass 1,000,000,000 stays on the ground', () => {
  const items = range(125).map((slot) => inBag(slot));
  for (const [gold, amount, isTaken] of [
    [5, 20, true],
    [999_999_980, 20, true],
    [999_999_981, 20, false],
    [1e9, 1, false],
  ] as const) {
    const { ann, pile } = afterKill({ gold, items }, { minGold: amount, maxGold: amount });
    assert.equal(
      [ann.tryToTake(pile), pile.exists, ann.state.gold],
      [isTaken, !isTaken, isTaken ? gold + amount : gold],
    );
  }
});

test.run();
