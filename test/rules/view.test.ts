import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Arena, assertWithin, at, distance, PREY, range, VIEW_LAG_MS } from '../support/arena.ts';

const GOLDEN_PREY = { ...PREY, minGold: 1, maxGold: 1 };

/** A corpse, a pile and an NPC, all at the origin. */
function threeThings(settings = {}) {
  const arena = new Arena({ settings, dice: 0.5, monsters: [{ ...GOLDEN_PREY, home: at(0) }], npcs: [{}] });
  const killer = arena.join();
  killer.slay(arena.monsters[0]);
  return { arena, killer, things: [arena.monsters[0], arena.npcs[0], arena.piles[0]] };
}

function walk(arena, player, to) {
  player.runTo(to);
  arena.until(() => distance(player.position, to) === 0);
  arena.wait(VIEW_LAG_MS);
}

test('R-VIEW-1: players, monsters, NPCs and piles come into view at 8,000 and not before, once', () => {
  const { arena, killer, things } = threeThings();
  const ann = arena.join(at(4_800, 6_401));
  arena.wait(VIEW_LAG_MS);
  assert.is(ann.view.size, 0);
  walk(arena, ann, at(4_800, 6_400));
  assert.is(ann.view.size, 4);
  walk(arena, ann, at(4_000, 6_000));
  for (const thing of [killer, ...things]) assert.is(ann.heard('appeared', thing).length, 1);
});

test('R-VIEW-1, R-VIEW-2: the radius is a setting, and the leaving distance follows it', () => {
  const { arena, things } = threeThings({ 'world.view_radius': 1_000 });
  const ann = arena.join(at(-1_001));
  const seen = [-1_001, -1_000, -1_200, -1_201].map((x) => {
    walk(arena, ann, at(x));
    return things.filter((thing) => ann.sees(thing)).length;
  });
  assert.equal(seen, [0, 3, 3, 0]);
});

test('R-VIEW-1, R-VIEW-5: a monster that runs up to a standing player is seen within 500 ms', () => {
  const arena = new Arena({ dice: 0, sword: { range: 4_000 }, monsters: [{ home: at(9_000) }] });
  const [worm] = arena.monsters;
  const ann = arena.join();
  assert.not(ann.sees(worm));
  arena.join(at(5_000)).strikeOnce(worm);
  const crossing = arena.until(() => worm.position.x <= 8_000);
  arena.wait(VIEW_LAG_MS);
  assertWithin(ann.heard('appeared', worm)[0].time - crossing, 0, 500);
});

test('R-VIEW-2: monsters, NPCs and piles stay in view up to 9,600, and return only at 8,000', () => {
  const { arena, things } = threeThings();
  const ann = arena.join(at(0, -8_000));
  const seen = [9_600, 9_601, 8_001, 8_000].map((z) => {
    walk(arena, ann, at(0, -z));
    return things.filter((thing) => ann.sees(thing)).length;
  });
  assert.equal(seen, [3, 0, 0, 3]);
});

test('R-VIEW-3: two players lose and regain sight of each other at 8,000, in the same tick', () => {
  const arena = new Arena();
  const [ann, bob] = [arena.join(), arena.join(at(7_900))];
  const seen = [8_000, 8_001, 8_000].map((x) => {
    walk(arena, bob, at(x));
    return ann.sees(bob);
  });
  assert.equal(seen, [true, false, true]);
  const times = (events) => events.map(({ time }) => time);
  for (const kind of ['appeared', 'vanished']) assert.equal(times(ann.heard(kind, bob)), times(bob.heard(kind, ann)));
});

test('R-VIEW-3, R-VIEW-5: a player is seen from the tick it enters, not while loading, to the tick it leaves', () => {
  const arena = new Arena({ npcs: [{}] });
  const ann = arena.join();
  const bob = arena.admit();
  arena.wait(1_000);
  assert.equal([ann.sees(bob), bob.view.size], [false, 0]);
  bob.send({ kind: 'enter' });
  bob.send({ kind: 'enter' });
  arena.step();
  assert.equal([ann.sees(bob), bob.sees(ann), bob.sees(arena.npcs[0])], [true, true, true]);
  bob.leave();
  arena.step();
  assert.not(ann.sees(bob));
});

test('R-VIEW-4: a move goes to those who see the player, and neither to the player nor to anyone else', () => {
  const arena = new Arena();
  const players = [arena.join(), arena.join(at(8_000)), arena.join(at(-8_100))];
  players[0].runTo(at(100));
  arena.step();
  players[0].stop();
  arena.step();
  for (const kind of ['moved', 'halted']) {
    assert.equal(
      players.map((player) => player.heard(kind).length),
      [0, 1, 0],
    );
  }
});

test('R-VIEW-4: a hit and a death go to those who see the target, a level-up to those who see the player', () => {
  const arena = new Arena({ dice: 0, monsters: [{ ...PREY, exp: 1 }], expToLeave: new Map([[1, 1]]) });
  const [killer, seesWorm, seesKiller, seesNeither] = [0, 8_200, -8_000, 30_000].map((x) => arena.join(at(x)));
  killer.slay(arena.monsters[0]);
  const told = (player) => ['struck', 'died', 'levelledUp'].map((kind) => player.heard(kind).length);
  assert.equal(told(killer), [1, 1, 1]);
  assert.equal(told(seesWorm), [1, 1, 0]);
  assert.equal(told(seesKiller), [0, 0, 1]);
  assert.equal(told(seesNeither), [0, 0, 0]);
});

test('R-VIEW-5: a teleport changes the views at both ends in its own tick', () => {
  const arena = new Arena({ npcs: [{}, { position: at(50_000) }] });
  const [ann, home, away] = [0, 0, 50_000].map((x) => arena.join(at(x)));
  // In successive ticks, so that a periodic scan cannot happen to do the work.
  for (const trip of range(12)) {
    const isAway = trip % 2 === 0;
    ann.teleport(at(isAway ? 50_000 : 0));
    arena.step();
    assert.equal(ann.view, new Set(isAway ? [away.id, arena.npcs[1].id] : [home.id, arena.npcs[0].id]));
    assert.equal([home.sees(ann), away.sees(ann)], [!isAway, isAway]);
  }
});

test('R-VIEW-5: everyone near sees a drop, a despawn and a spawn in the tick it happens', () => {
  const arena = new Arena({ monsters: [GOLDEN_PREY] });
  const [worm] = arena.monsters;
  const players = range(4).map(() => arena.join());
  const death = players[0].slay(worm);
  const [pile] = arena.piles;
  arena.wait(46_000);
  for (const player of players) {
    const last = (kind, thing) => player.heard(kind, thing).at(-1).time - death;
    assert.equal(
      [last('appeared', pile), last('vanished', worm), last('appeared', worm), last('vanished', pile)],
      [0, 20_000, 28_000, 45_000],
    );
  }
});

for (const tickMs of [10, 50, 130, 250]) {
  test(`R-VIEW-5: with ${tickMs} ms ticks, a runner notices each thing within 500 ms of crossing its line`, () => {
    const arena = new Arena({
      settings: { 'world.tick_ms': tickMs, 'world.view_radius': 500 },
      npcs: range(20).map((index) => ({ position: at(600 + 37 * index) })),
    });
    const ann = arena.join();
    const start = arena.now;
    ann.runTo(at(3_000));
    arena.wait(5_000);
    // Positions change once a tick.
    const reachedAt = (x) => start + Math.ceil(x / 0.6 / tickMs - 1e-6) * tickMs;
    for (const npc of arena.npcs) {
      assertWithin(ann.heard('appeared', npc)[0].time - reachedAt(npc.position.x - 500), 0, 500);
      assertWithin(ann.heard('vanished', npc)[0].time - reachedAt(npc.position.x + 600.01), 0, 500);
    }
  });
}

test.run();
