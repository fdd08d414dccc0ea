import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random } from '../../src/base/random.ts';
import { rollLoot } from '../../systems/loot/loot-roll.ts';
import { Arena, always, arenaContent, assertNear, at, item, PREY, range, SWORD_TID } from '../support/arena.ts';

const GOLD = 268;
const NO_BONUS = range(10).map(() => 0);
const group = (id, rate, fields = {}) => ({ id, rate, usesMeditation: false, levelBonus: NO_BONUS, ...fields });
const candidate = (tid, fields = {}) => item(tid, { lootGroup: 1, dropRank: 1, dropWeight: 1, ...fields });
const tidsOf = (piles) => piles.map(({ tid }) => tid);

/** Gives a function that rolls one death, with the seeded dice or with every draw at a given fraction of its range. */
function roller({ monster = {}, killerLevel = 1, rates = {}, shares = [100], ...tables } = {}) {
  const content = arenaContent({
    monsters: [{ tid: 500, dropRank: 1, ...monster }],
    rankShares: new Map([[1, shares]]),
    ...tables,
  });
  const seeded = new Random(1);
  return (fraction?) => {
    const random = fraction === undefined ? seeded : Object.assign(new Random(1), { fraction: () => fraction });
    return rollLoot(content, content.characters.get(500), killerLevel, { exp: 1, gold: 1, drop: 1, ...rates }, random);
  };
}

/** How many of the 100,000 draws drop something, found by halving. */
function chanceOf(roll) {
  let [low, high] = [0, 100_000];
  while (low < high) {
    const draw = (low + high) >> 1;
    if (roll((draw + 0.5) / 100_000).length > 0) low = draw + 1;
    else high = draw;
  }
  return low;
}

function tally(values) {
  const counts = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}

/** The piles of a hundred deaths, one for each value of rand(100). */
const sweep = (roll) => range(100).flatMap((draw) => roll((draw + 0.5) / 100));

test('R-LOOT-1: gold is one pile of item 268, uniform from the least to the most', () => {
  const piles = sweep(roller({ monster: { minGold: 10, maxGold: 13 } }));
  assert.equal(tally(tidsOf(piles)), { [GOLD]: 100 });
  assert.equal(tally(piles.map(({ count }) => count)), { 10: 25, 11: 25, 12: 25, 13: 25 });
});

test('R-LOOT-1: the gold rate scales the pile, halves round up, and no gold leaves no pile', () => {
  const gold = (amount, rate) =>
    roller({ monster: { minGold: amount, maxGold: amount }, rates: { gold: rate } })().map(({ count }) => count);
  assert.equal([gold(5, 0.5), gold(45, 0.7), gold(7, 100), gold(1, 0.49), gold(0, 1)], [[3], [32], [700], [], []]);
});

test('R-LOOT-2: each group is rolled on its own, and gives one of one item at most', () => {
  const roll = roller({
    lootGroups: [group(1, 50_000), group(2, 50_000)],
    items: [candidate(1, { stack: 99 }), candidate(2, { lootGroup: 2 })],
  });
  const deaths = range(4_000).map(() => roll());
  const outcomes = tally(deaths.map((piles) => tidsOf(piles).join('+')));
  assert.equal(Object.keys(outcomes).sort(), ['', '1', '1+2', '2']);
  for (const times of Object.values(outcomes)) assertNear(times, 1_000, 110);
  assert.ok(deaths.flat().every(({ count }) => count === 1));
});

test('R-LOOT-2: a monster whose rank has no row gets no group loot, but its gold and its own items, in that order', () => {
  const tids = (dropRank) =>
    tidsOf(
      roller({
        monster: { dropRank, minGold: 1, maxGold: 1, drops: [always(2)] },
        lootGroups: [group(1, 100_000)],
        items: [candidate(1), item(2)],
      })(),
    );
  assert.equal(tids(1), [GOLD, 1, 2]);
  for (const dropRank of [0, 2]) assert.equal(tids(dropRank), [GOLD, 2]);
});

function groupChance(fields, { drop = 1, killerLevel = 1 } = {}) {
  const lootGroups = [group(1, 1_001, fields)];
  const monster = { dropMeditation: 1.5 };
  return chanceOf(roller({ monster, lootGroups, items: [candidate(1)], rates: { drop }, killerLevel }));
}

test("R-LOOT-3: a group's chance is its rate, times the drop rate, times the monster's factor if the group uses it", () => {
  assert.is(groupChance({}), 1_001);
  assert.is(groupChance({}, { drop: 0.5 }), 501);
  assert.is(groupChance({ usesMeditation: true }), 1_502);
  assert.is(groupChance({ usesMeditation: true }, { drop: 2 }), 3_003);
  assert.is(groupChance({}, { drop: 100 }), 100_000);
});

test("R-LOOT-3: the bonus goes by the killer's level in tens, may be negative, and ignores the drop rate", () => {
  const levelBonus = range(10).map((index) => 100 * (index + 1));
  assert.equal(
    [1, 10, 11, 20, 21, 90, 91, 100, 101, 120].map((killerLevel) =>
      groupChance({ levelBonus }, { killerLevel, drop: 0 }),
    ),
    [100, 100, 200, 200, 300, 900, 1_000, 1_000, 1_000, 1_000],
  );
  assert.is(groupChance({ levelBonus }, { drop: 2 }), 2_102);
  assert.is(groupChance({ levelBonus: NO_BONUS.with(0, -1_000) }), 1);
  assert.is(groupChance({ levelBonus: NO_BONUS.with(0, -5_000) }), 0);
});

test('R-LOOT-3: the level that counts is the one the kill brought the killer to', () => {
  const dropped = [0, 1].map((exp) => {
    const arena = new Arena({
      monsters: [{ ...PREY, exp, dropRank: 1 }],
      expToLeave: new Map([[10, 1]]),
      lootGroups: [group(1, 0, { levelBonus: NO_BONUS.with(1, 100_000) })],
      rankShares: new Map([[1, [100]]]),
      items: [candidate(1)],
    });
    arena.join(at(0), { level: 10 }).slay(arena.monsters[0]);
    return tidsOf(arena.piles);
  });
  assert.equal(dropped, [[], [1]]);
});

test("R-LOOT-4: an item can drop only with a weight, a rank that has a share, and levels that suit the monster's", () => {
  const drops = (fields) =>
    roller({
      monster: { level: 20 },
      killerLevel: 70,
      shares: [50, 0, 50],
      lootGroups: [group(1, 100_000)],
      items: [candidate(1, fields)],
    })().length === 1;
  const levels = (suitsLevelMin, suitsLevelMax) => ({ suitsLevelMin, suitsLevelMax });
  for (const fields of [{}, { dropRank: 3 }, levels(20, 30), levels(10, 20), levels(50, 0), levels(50, 1)]) {
    assert.ok(drops(fields), JSON.stringify(fields));
  }
  const unfit = [{ dropWeight: 0 }, { lootGroup: 2 }, { dropRank: 0 }, { dropRank: 2 }, { dropRank: 4 }];
  for (const fields of [...unfit, levels(21, 80), levels(10, 19), levels(0, 2)]) {
    assert.not(drops(fields), JSON.stringify(fields));
  }
});

test('R-LOOT-5: ranks drop by their shares, and the shares of empty ranks go to the highest that has an item', () => {
  const byRank = (...ranks) => {
    const items = ranks.map((dropRank) => candidate(dropRank, { dropRank }));
    return tally(tidsOf(sweep(roller({ shares: [30, 50, 15, 5], lootGroups: [group(1, 100_000)], items }))));
  };
  assert.equal(byRank(1, 2, 3, 4), { 1: 30, 2: 50, 3: 15, 4: 5 });
  assert.equal(byRank(1, 4), { 1: 30, 4: 70 });
  assert.equal(byRank(2, 3), { 2: 50, 3: 50 });
  assert.equal(byRank(1), { 1: 100 });
});

test('R-LOOT-6: within a rank, items drop by their weights', () => {
  const items = [3_000, 1_000, 6_000].map((dropWeight, index) => candidate(index + 1, { dropWeight }));
  assert.equal(tally(tidsOf(sweep(roller({ lootGroups: [group(1, 100_000)], items })))), { 1: 30, 2: 10, 3: 60 });
});

test("R-LOOT-7: a monster's own item follows the drop rate, unless it is certain", () => {
  const chance = (rate, drop) =>
    chanceOf(roller({ monster: { drops: [{ ...always(1), rate }] }, items: [item(1)], rates: { drop } }));
  assert.equal(
    [chance(30, 1), chance(45, 0.7), chance(99_999, 0), chance(100_000, 0), chance(60_000, 2)],
    [30, 32, 0, 100_000, 100_000],
  );
});

test('R-LOOT-7: each row is rolled on its own, even for the same item', () => {
  const row = { ...always(1), rate: 50_000 };
  const roll = roller({ monster: { drops: [row, row] }, items: [item(1)] });
  const piles = tally(range(4_000).map(() => roll().length));
  for (const [count, times] of [1_000, 2_000, 1_000].entries()) assertNear(piles[count], times, 130);
});

test('R-LOOT-7: the count is uniform from least to most, in piles no larger than a stack', () => {
  const roll = roller({ monster: { drops: [{ ...always(1), min: 4, max: 7 }] }, items: [item(1, { stack: 3 })] });
  const splits = range(100).map((draw) =>
    roll((draw + 0.5) / 100)
      .map(({ count }) => count)
      .join('+'),
  );
  assert.equal(tally(splits), { '3+1': 25, '3+2': 25, '3+3': 25, '3+3+1': 25 });
});

test("R-LOOT-8: piles land at once, at the corpse's height, all over the square 150 around it", () => {
  const arena = new Arena({
    settings: { 'limits.ground_items': 800 },
    sword: { range: 4_000 },
    monsters: [{ maxHp: 40, home: at(3_000, 0, 77), drops: [always(SWORD_TID, 800)] }],
  });
  const [worm] = arena.monsters;
  arena.join().slay(worm);
  assert.ok(worm.position.x < 2_500);
  const offsets = arena.piles.map(({ position }) => at(position.x - worm.position.x, position.z, position.y));
  for (const { x, y, z } of offsets) assert.ok(Math.abs(x) <= 150.001 && Math.abs(z) <= 150 && y === 77);
  const squares = Object.values(tally(offsets.map(({ x, z }) => `${Math.floor(x / 75)} ${Math.floor(z / 75)}`)));
  assert.is(squares.length, 16);
  for (const piles of squares) assertNear(piles, 50, 28);
});

test('R-LOOT-1, R-LOOT-7: the rates in the settings reach the roll', () => {
  const arena = new Arena({
    dice: 0.5,
    settings: { 'rates.gold': 3, 'rates.drop': 2 },
    monsters: [{ ...PREY, minGold: 5, maxGold: 5, drops: [{ ...always(SWORD_TID), rate: 30_000 }] }],
  });
  arena.join().slay(arena.monsters[0]);
  assert.equal(
    arena.piles.map(({ tid, count }) => [tid, count]),
    [
      [GOLD, 15],
      [SWORD_TID, 1],
    ],
  );
});

test('R-LOOT-9, R-PICK-4: a pile can be taken until it vanishes, 45 s after it landed', () => {
  const arena = new Arena({ monsters: [{ ...PREY, drops: [always(SWORD_TID, 2)] }] });
  const ann = arena.join();
  const landed = ann.slay(arena.monsters[0]);
  const [first, second] = arena.piles;
  arena.stepToJustBefore(landed + 44_950);
  assert.equal([ann.tryToTake(first), ann.sees(second)], [true, true]);
  arena.step();
  assert.equal([ann.sees(second), ann.tryToTake(second)], [false, false]);
});

test('R-LOOT-8: at the limit of ground items further piles are lost, until some are taken or vanish', () => {
  const arena = new Arena({
    settings: { 'limits.ground_items': 3 },
    monsters: [{ ...PREY, count: 3, drops: [always(SWORD_TID, 5)] }],
  });
  const ann = arena.join();
  ann.slay(arena.monsters[0]);
  assert.equal([arena.piles.length, arena.world.counts.groundItemsLost], [3, 2]);
  assert.ok(ann.tryToTake(arena.piles[0]));
  ann.slay(arena.monsters[1]);
  assert.equal([arena.piles.length, arena.world.counts.groundItemsLost], [3, 6]);
  arena.wait(46_000);
  ann.slay(arena.monsters[2]);
  assert.equal([arena.piles.length, arena.world.counts.groundItemsLost], [3, 8]);
});

test.run();
