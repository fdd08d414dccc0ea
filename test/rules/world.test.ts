import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { stateHash } from '../../src/engine/state-hash.ts';
import { NpcFunction } from '../../src/tables/content.ts';
import { Arena, always, assertNear, assertWithin, at, DUMMY, PREY, range, SWORD_TID, TOUGH } from '../support/arena.ts';

test('R-WORLD-1: height counts for nothing in sight, reach or talking distance', () => {
  const arena = new Arena({
    monsters: [{ ...DUMMY, home: at(255, 0, 90_000) }],
    npcs: [{ position: at(0, 1_500, -90_000), functions: [{ function: NpcFunction.dialog, value: 1 }] }],
  });
  const ann = arena.join();
  const bob = arena.join(at(8_000, 0, 500_000));
  assert.ok(ann.sees(bob));
  ann.attack(arena.monsters[0]);
  ann.send({ kind: 'talk', npcId: arena.npcs[0].id });
  arena.step();
  assert.equal([ann.hitsBy(ann).length, ann.heard('dialogGranted').length], [1, 1]);
});

test('R-WORLD-1: a climb takes as long as level ground, passes through others, and ends at the height given', () => {
  const arena = new Arena({ monsters: [{ home: at(180, 240) }], npcs: [{ position: at(90, 120) }] });
  const ann = arena.join();
  ann.runTo(at(360, 480, 7_777.5));
  arena.wait(1_000);
  assert.equal(ann.position, at(360, 480, 7_777.5));
});

test('R-WORLD-2: a tick is 50 ms unless set otherwise', () => {
  const arenas = [new Arena(), new Arena({ settings: { 'world.tick_ms': 20 } })];
  for (const arena of arenas) arena.step(3);
  assert.equal([arenas[0].now, arenas[1].now], [150, 60]);
});

for (const tickMs of [10, 33, 50, 100, 250]) {
  const settings = { 'world.tick_ms': tickMs };

  test(`R-WORLD-2: with ${tickMs} ms ticks, 845 ms hits are never early, a tick late at most, and do not drift`, () => {
    const arena = new Arena({ settings, monsters: [DUMMY] });
    const ann = arena.join();
    ann.attack(arena.monsters[0]);
    arena.wait(845 * 60 + 400);
    const times = ann.hitsBy(ann).map(({ time }) => time);
    assert.is(times.length, 61);
    for (const [index, time] of times.entries()) assertWithin(time - times[0] - 845 * index, 0, tickMs, `lag ${index}`);
  });

  test(`R-WORLD-2, R-MOVE-1, R-REGEN-1: with ${tickMs} ms ticks, running and regeneration keep their pace`, () => {
    const arena = new Arena({ settings });
    const ann = arena.join(at(0), { hp: 1 });
    const start = arena.now;
    ann.runTo(at(1e6));
    arena.wait(61_000);
    assertNear(ann.position.x, 0.6 * (arena.now - start), 0.01);
    const times = ann.heard('statsChanged').map(({ time }) => time - start);
    assert.is(times.length, 6);
    for (const [index, time] of times.entries()) assertWithin(time - 10_000 * (index + 1), 0, tickMs);
  });

  test(`R-WORLD-2, R-DEATH-1, R-DEATH-2, R-LOOT-9: with ${tickMs} ms ticks, corpses and piles keep their times`, () => {
    const arena = new Arena({ settings, monsters: [{ ...PREY, minGold: 1, maxGold: 1 }] });
    const [worm] = arena.monsters;
    const ann = arena.join();
    const death = ann.slay(worm);
    const [pile] = arena.piles;
    const removal = arena.until(() => !ann.sees(worm));
    assertWithin(removal - death - 20_000, 0, tickMs);
    assertWithin(arena.until(() => ann.sees(worm)) - removal - 8_000, 0, tickMs);
    assertWithin(arena.until(() => !ann.sees(pile)) - death - 45_000, 0, tickMs);
  });
}

test('R-WORLD-2: timers keep their times in a world that has run for years', () => {
  const arena = new Arena({ firstTick: 2 ** 32 - 100, monsters: [PREY] });
  const ann = arena.join();
  const death = ann.slay(arena.monsters[0]);
  assert.is(arena.until(() => !ann.sees(arena.monsters[0])) - death, 20_000);
});

test('R-WORLD-3: each kind of thing has its ids in its own range', () => {
  const arena = new Arena({ monsters: [{ ...PREY, count: 2, drops: [always(SWORD_TID)] }], npcs: [{}, {}] });
  const ann = arena.join();
  ann.slay(arena.monsters[0]);
  const [pile] = arena.piles;
  assert.ok(ann.tryToTake(pile));
  assertWithin(ann.heard('itemAdded')[0].item.liveId, 1, 0x1fff_ffff);
  assertWithin(pile.id, 0x3000_0000, 0x3fff_ffff);
  assert.equal([arena.npcs.length, arena.monsters.length, arena.rules.models.length], [2, 2, 1]);
  for (const { id } of arena.npcs) assertWithin(id, 0x4000_0000, 0x4fff_ffff);
  for (const { id } of arena.monsters) assertWithin(id, 0x5000_0000, 0x7eff_ffff);
  for (const { id } of arena.rules.models) assertWithin(id, 0x7f00_0000, 0x7fff_ffff);
});

test('R-WORLD-2: the same seed and requests give the same world, side by side, and another seed another', () => {
  const arenas = [7, 7, 8].map(
    (seed) =>
      new Arena({
        settings: { 'world.seed': seed },
        growth: TOUGH,
        monsters: [{ count: 4, radius: 900, minGold: 1, maxGold: 1_000, drops: [always(SWORD_TID)] }],
      }),
  );
  const parties = arenas.map((arena) => [arena.join(), arena.join(at(300))]);
  const hashes = new Set();
  for (const second of range(40)) {
    for (const [index, arena] of arenas.entries()) {
      for (const player of parties[index]) {
        player.attack(arena.monsters[Math.floor(second / 10)]);
        for (const pile of arena.piles) player.pickUp(pile);
      }
      arena.wait(1_000);
    }
    assert.is(stateHash(arenas[0].world), stateHash(arenas[1].world));
    hashes.add(stateHash(arenas[0].world)).add(stateHash(arenas[2].world));
  }
  assert.is(hashes.size, 80);
  assert.ok(parties[0][0].heard('itemAdded').length > 0);
  assert.equal(parties[0][0].timeline, parties[1][0].timeline);
  assert.not.equal(parties[0][0].hitsBy(parties[0][0]), parties[2][0].hitsBy(parties[2][0]));
});

test.run();
