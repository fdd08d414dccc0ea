import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, assertWithin, at, DUMMY, inBag, item, range } from '../support/arena.ts';

/** Sends 140 requests a second for five seconds. */
function flood(arena, send: (index: number) => void) {
  for (const tick of range(100)) {
    for (const index of range(7)) send(7 * tick + index);
    arena.step();
  }
}

test('R-MOVE-8: onlookers hear of ten moves a second, and always of the last', () => {
  const arena = new Arena();
  const [ann, bob] = [arena.join(), arena.join()];
  flood(arena, (index) => ann.runTo(at(5_000, index)));
  arena.wait(100);
  assertWithin(bob.heard('moved', ann).length, 50, 62);
  assert.equal(bob.heard('moved', ann).at(-1).to, at(5_000, 699));
  flood(arena, (index) => (index < 699 ? ann.runTo(at(0, index)) : ann.stop()));
  arena.wait(100);
  assert.equal([bob.timeline.at(-1).kind, bob.timeline.at(-1).at], ['halted', ann.position]);
});

test('R-MOVE-8: a player who clicks five times a second is never held back', () => {
  const arena = new Arena();
  const [ann, bob] = [arena.join(), arena.join()];
  for (const index of range(100)) {
    ann.runTo(at(500, index));
    arena.step();
    assert.is(bob.heard('moved', ann).length, index + 1);
    arena.wait(150);
  }
});

const DISPLAYS = {
  emotes: (ann) => ann.send({ kind: 'emote', emote: 1 }),
  'changes of gear': (ann) => {
    const [{ liveId: itemId, worn }] = ann.items;
    ann.send(worn ? { kind: 'moveItem', itemId, slot: 9 } : { kind: 'equip', itemId });
  },
  'changes of target': (ann, index) => ann.attack(ann.arena.monsters[Math.floor(index / 7) % 2]),
  'trades begun and cancelled': (ann, index) =>
    ann.send({ kind: 'trade', request: { kind: index % 2 ? 'cancel' : 'ask', otherId: 3 } }),
};

for (const [name, send] of Object.entries(DISPLAYS)) {
  test(`R-PACE-1: onlookers get a bounded share of one player's ${name}`, () => {
    const arena = new Arena({ monsters: [-7_000, 7_000].map((x) => ({ ...DUMMY, home: at(x) })) });
    const [ann, bob] = range(3).map(() => arena.join());
    const before = bob.timeline.length;
    flood(arena, (index) => send(ann, index));
    // A trade is shown as it begins and as it ends.
    assertWithin(
      bob.timeline.slice(before).filter(({ about }) => about === ann.id).length,
      1,
      name.startsWith('trades') ? 110 : 55,
    );
    assert.match(ann.notices.join(), 'too fast');
  });
}

test('R-PACE-2: splitting and merging for ever adds five ledger entries a second', () => {
  const arena = new Arena({ items: [item(500, { stack: 99 })] });
  const ann = arena.join(at(0), { items: [inBag(500, 0, 50)] });
  const entriesIn = (ms) =>
    range(ms / 50).reduce((entries) => {
      const part = ann.inSlot(1);
      ann.ask(
        part
          ? { kind: 'moveItem', itemId: part.liveId, slot: 0 }
          : { kind: 'splitItem', itemId: ann.inSlot(0).liveId, count: 1, slot: 1 },
      );
      return entries + arena.world.bus.of('inventoryChanged').length;
    }, 0);
  assert.is(entriesIn(20_000), 800);
  entriesIn(20_000);
  assertWithin(entriesIn(60_000), 296, 304);
  assert.is(
    ann.items.reduce((sum, { count }) => sum + count, 0),
    50,
  );
});

test.run();
