import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Part } from '../../src/tables/content.ts';
import {
  Arena,
  assertNear,
  assertWithin,
  at,
  DUMMY,
  distance,
  gapsOf,
  gear,
  kitOf,
  PREY,
  range,
  SWORD_TID,
  TOUGH,
} from '../support/arena.ts';

/** One hit in every 50 ms tick. */
const EVERY_TICK = 1_200;
const distinct = (values) => [...new Set(values)].sort((a, b) => a - b);
const timesOf = (events) => events.map(({ time }) => time);

/** Both sides' next hundred hits, one for each value of rand(100), which makes a count an exact chance. */
function exchange({ monster = {}, level = 1, sword = {}, growth = {}, ...options } = {}) {
  const arena = new Arena({
    dice: 0,
    monsters: [{ maxHp: 1e9, attackSpeed: EVERY_TICK, ...monster }],
    sword: { attackSpeed: EVERY_TICK, ...sword },
    growth: { ...TOUGH, ...growth },
    ...options,
  });
  const [worm] = arena.monsters;
  const ann = arena.join(at(0), { level, hp: TOUGH.maxHp });
  ann.attack(worm);
  arena.wait(1_000);
  ann.timeline.length = 0;
  const before = [worm.hp, ann.hp];
  for (const draw of range(100)) {
    arena.loadDice((draw + 0.5) / 100);
    arena.step();
  }
  return { dealt: ann.hitsBy(ann), taken: ann.hitsBy(worm), lost: [before[0] - worm.hp, before[1] - ann.hp] };
}

const count = (hits, outcome) => hits.filter((hit) => hit.outcome === outcome).length;
const damages = (hits, outcome = 'hit') =>
  distinct(hits.filter((hit) => hit.outcome === outcome).map(({ damage }) => damage));

test('R-FIGHT-1: ambient creatures, NPCs, players, piles, corpses and unknown ids cannot be attacked', () => {
  const arena = new Arena({
    dice: 0,
    monsters: [{ attackable: false }, { ...PREY, minGold: 1, maxGold: 1 }],
    npcs: [{}],
  });
  arena.join().slay(arena.monsters[1]);
  const [ann, bob] = [arena.join(at(1_000)), arena.join(at(1_000))];
  for (const target of [...arena.monsters, ...arena.npcs, ...arena.piles, ann, bob, { id: 0x5000_9999 }, { id: 0 }]) {
    ann.attack(target);
    arena.wait(1_000);
  }
  assert.equal([ann.heard('struck'), ann.position], [[], at(1_000)]);
});

test('R-FIGHT-1: a request for a bad target leaves the current attack running', () => {
  const arena = new Arena({ monsters: [DUMMY, { attackable: false }] });
  const ann = arena.join();
  ann.attack(arena.monsters[0]);
  arena.step();
  ann.attack(arena.monsters[1]);
  arena.wait(2_000);
  assert.is(ann.heard('struck', arena.monsters[0]).length, 3);
});

test('R-FIGHT-2: one request keeps the hits coming until the target dies, and they do not resume when it respawns', () => {
  const arena = new Arena({ dice: 0, monsters: [{}] });
  const ann = arena.join();
  ann.slay(arena.monsters[0]);
  arena.wait(40_000);
  assert.equal([ann.hitsBy(ann).length, arena.monsters[0].hp], [10, 136]);
});

test('R-FIGHT-2: picking another target, or leaving, ends the attack', () => {
  const arena = new Arena({ monsters: [DUMMY, DUMMY] });
  const [ann, bob] = [arena.join(), arena.join()];
  ann.attack(arena.monsters[0]);
  arena.step();
  ann.attack(arena.monsters[1]);
  arena.wait(2_000);
  ann.leave();
  arena.wait(3_000);
  assert.equal(
    arena.monsters.map((monster) => bob.heard('struck', monster).length),
    [1, 2],
  );
});

test('R-FIGHT-2: losing sight of the target ends the attack and the chase, and one out of sight cannot be picked', () => {
  const arena = new Arena({ monsters: [{ ...DUMMY, home: at(0) }] });
  const ann = arena.join(at(200));
  ann.attack(arena.monsters[0]);
  arena.step();
  ann.teleport(at(20_000));
  arena.step();
  const { position } = ann;
  ann.attack(arena.monsters[0]);
  arena.wait(2_000);
  assert.equal(ann.position, position);
  ann.teleport(at(200));
  arena.wait(2_000);
  assert.is(ann.hitsBy(ann).length, 1);
});

test("R-FIGHT-3: a Knight strikes from 255, its range plus the worm's size, and steps closer from 256", () => {
  const arena = new Arena({ monsters: [{ ...DUMMY, home: at(0) }] });
  const [ann, bob] = [arena.join(at(153, 204)), arena.join(at(256))];
  for (const player of [ann, bob]) player.attack(arena.monsters[0]);
  arena.step();
  assert.equal([ann.hitsBy(ann).length, bob.hitsBy(bob).length], [1, 0]);
  arena.wait(200);
  assert.equal([ann.position, ann.heard('moved', ann), bob.hitsBy(bob).length], [at(153, 204), [], 1]);
});

test('R-FIGHT-3: the server runs a distant attacker into reach, and tells it and its viewers', () => {
  const arena = new Arena({ monsters: [{ ...DUMMY, home: at(3_255) }] });
  const [ann, bob] = [arena.join(), arena.join()];
  const start = arena.now;
  assertWithin(ann.strikeOnce(arena.monsters[0]) - start, 5_000, 5_100);
  assertWithin(distance(ann.position, at(3_255)), 200, 255);
  for (const player of [ann, bob]) {
    assert.equal(
      player.heard('moved', ann).map(({ from, running }) => [from, running]),
      [[at(0), true]],
    );
  }
});

test('R-FIGHT-3: a runner who attacks something in reach stops there', () => {
  const arena = new Arena({ monsters: [DUMMY] });
  const ann = arena.join();
  ann.runTo(at(-5_000));
  ann.attack(arena.monsters[0]);
  arena.wait(2_000);
  assert.equal([ann.hitsBy(ann).length, ann.heard('halted', ann).length], [3, 1]);
});

test('R-FIGHT-4: the first hit is immediate, and the rest come at the attack speed, misses included', () => {
  const arena = new Arena({ dice: 0.99, sword: { attackSpeed: 48 }, monsters: [DUMMY] });
  const ann = arena.join();
  const first = arena.now + 50;
  ann.attack(arena.monsters[0]);
  arena.wait(4_000);
  assert.equal(timesOf(ann.hitsBy(ann)), [first, first + 1_250, first + 2_500, first + 3_750]);
  assert.is(count(ann.hitsBy(ann), 'miss'), 4);
});

for (const [trick, play] of Object.entries({
  'repeating the request': (ann, [worm]) => ann.attack(worm),
  'moving between requests': (ann, [worm]) => [ann.runTo(at(0)), ann.attack(worm)],
  'changing target': (ann, worms, tick) => ann.attack(worms[tick % 2]),
})) {
  test(`R-FIGHT-4: ${trick} brings no hit sooner`, () => {
    const arena = new Arena({ sword: { attackSpeed: 60 }, monsters: [DUMMY, DUMMY] });
    const ann = arena.join();
    for (const tick of range(70)) {
      play(ann, arena.monsters, tick);
      arena.step();
    }
    assert.equal(gapsOf(timesOf(ann.hitsBy(ann))), [1_000, 1_000, 1_000]);
  });
}

test('R-FIGHT-4: a kill does not shorten the wait, and a pause saves up no hits', () => {
  const arena = new Arena({ dice: 0, sword: { attackSpeed: 60 }, monsters: [PREY, DUMMY] });
  const ann = arena.join();
  ann.slay(arena.monsters[0]);
  ann.strikeOnce(arena.monsters[1]);
  arena.wait(9_950);
  ann.attack(arena.monsters[1]);
  arena.wait(1_500);
  assert.equal(gapsOf(timesOf(ann.hitsBy(ann))), [1_000, 10_000, 1_000]);
});

// With DEX 12 a player has AR 7 and DR 4.
for (const [rule, why, level, monster, chance] of [
  ['R-FIGHT-5', 'at its own level', 1, { dodgeRating: 10 }, 59],
  ['R-FIGHT-5', 'below its level', 3, { level: 2, dodgeRating: 20 }, 45],
  ['R-FIGHT-6', 'that cannot dodge', 1, { dodgeRating: 0 }, 95],
  ['R-FIGHT-6', 'that dodges well', 1, { dodgeRating: 1_000 }, 10],
  ['R-FIGHT-6', 'one level up that dodges well', 1, { level: 2, dodgeRating: 1_000 }, 83],
  ['R-FIGHT-6', 'five levels up that cannot dodge', 20, { level: 25 }, 55],
  ['R-FIGHT-6', 'eleven levels up', 1, { level: 12 }, 13],
  ['R-FIGHT-6', 'twelve levels up', 1, { level: 13 }, 10],
] as const) {
  test(`${rule}: a player lands ${chance} % of its hits on a monster ${why}`, () => {
    assert.is(count(exchange({ level, monster, growth: { dex: 12 } }).dealt, 'hit'), chance);
  });
}

for (const [rule, why, level, monster, chance] of [
  ['R-FIGHT-5', 'at its own level', 1, { attackRating: 3 }, 62],
  ['R-FIGHT-5', 'below its level', 1, { level: 4, attackRating: 1 }, 46],
  ['R-FIGHT-7', 'when its rating is high', 1, { attackRating: 1_000 }, 95],
  ['R-FIGHT-7', 'when its rating is 0', 1, { attackRating: 0 }, 30],
  ['R-FIGHT-7', 'one level up, when its rating is 0', 2, { attackRating: 0 }, 82],
  ['R-FIGHT-7', 'one level up, when its base chance is better', 2, { attackRating: 100 }, 92],
  ['R-FIGHT-7', 'eighteen levels up', 19, {}, 31],
  ['R-FIGHT-7', 'nineteen levels up', 20, {}, 30],
] as const) {
  test(`${rule}: a monster lands ${chance} % of its hits on a player ${why}`, () => {
    assert.is(count(exchange({ level, monster, growth: { dex: 12 } }).taken, 'hit'), chance);
  });
}

test('R-FIGHT-5: with no rating on either side, both have their least chance', () => {
  const { dealt, taken } = exchange({ growth: { dex: 0 }, monster: { attackRating: 0 } });
  assert.equal([count(dealt, 'hit'), count(taken, 'hit')], [10, 30]);
});

test('R-FIGHT-8: a hit that does not land is a miss, and does no damage', () => {
  const { taken, lost } = exchange();
  assert.equal([count(taken, 'miss'), damages(taken, 'miss'), lost[1]], [5, [0], 95 * 12]);
});

test('R-FIGHT-9: a player blocks by the total rate of what it wears, 80 % at most, and monsters never do', () => {
  for (const [swordRate, shieldRate, blocked] of [
    [0, 0, 0],
    [10, 15, 25],
    [40, 40, 80],
    [40, 41, 80],
  ]) {
    const { dealt, taken, lost } = exchange({
      sword: { blockRate: swordRate },
      items: [gear(20, Part.leftHand, { blockRate: shieldRate })],
      knight: { kit: kitOf(SWORD_TID, 20) },
    });
    assert.equal([count(taken, 'blocked'), lost[1], count(dealt, 'blocked')], [blocked, (95 - blocked) * 12, 0]);
  }
});

test('R-FIGHT-9: only landed hits are blocked, by a roll of their own', () => {
  const arena = new Arena({
    growth: TOUGH,
    sword: { blockRate: 50 },
    monsters: [{ maxHp: 1e9, attackRating: 0, attackSpeed: 60_000 }],
  });
  const ann = arena.join();
  ann.attack(arena.monsters[0]);
  arena.wait(10_000);
  const taken = ann.hitsBy(arena.monsters[0]);
  for (const outcome of ['blocked', 'hit']) assertNear(count(taken, outcome) / taken.length, 0.15, 0.02, outcome);
});

test("R-FIGHT-10: each class adds its own share of its attributes to its weapon's damage, or to none", () => {
  const growth = { str: 60, dex: 150, int: 200 };
  for (const [characterClass, low, high] of [
    [1, 20, 21],
    [2, 40, 42],
    [3, 20, 21],
    [4, 80, 84],
  ]) {
    const arena = new Arena({ growth, knight: { class: characterClass } });
    const [armed, unarmed] = [arena.join().stats, arena.join(at(0), { items: [] }).stats];
    const ends = [armed.minDamage, armed.maxDamage, unarmed.minDamage, unarmed.maxDamage];
    for (const [index, end] of [low + 11, high + 13, low, high].entries()) assertNear(ends[index], end, 1e-9);
  }
});

test("R-FIGHT-10, R-FIGHT-11: a monster's damage is a real number from its range, less defence, rounded", () => {
  const hits = exchange({ monster: { minDamage: 10, maxDamage: 14 } }).taken.filter(({ damage }) => damage > 0);
  assert.equal(damages(hits), [7, 8, 9, 10, 11]);
  // A whole-number draw would give the ends as often as the middle.
  const often = (damage) => hits.filter((hit) => hit.damage === damage).length;
  assert.equal([often(7), often(8), often(9)], [12, 25, 25]);
});

test('R-FIGHT-11: a landed hit does at least 1, however good the defence', () => {
  const { dealt, taken, lost } = exchange({ growth: { defence: 999 }, monster: { defence: 999 } });
  assert.equal([damages(dealt), damages(taken), lost], [[1], [1], [95, 95]]);
});

test('R-FIGHT-11: HP stops at 0', () => {
  const arena = new Arena({ dice: 0, monsters: [{ maxHp: 20 }] });
  const ann = arena.join();
  ann.slay(arena.monsters[0]);
  assert.equal(
    ann.hitsBy(ann).map(({ hp }) => hp),
    [5, 0],
  );
});

test('R-FIGHT-12: there are no criticals or evasions by default', () => {
  const { dealt, taken } = exchange();
  assert.equal(new Set([...dealt, ...taken].map(({ outcome }) => outcome)), new Set(['hit', 'miss']));
});

test('R-FIGHT-12: a critical does half as much again as the damage left after defence, rounded up', () => {
  const monster = { minDamage: 14, maxDamage: 14 };
  const { taken } = exchange({ monster, settings: { 'combat.critical_percent': 20 } });
  assert.equal([count(taken, 'critical'), damages(taken, 'critical'), damages(taken)], [20, [17], [11]]);
});

test('R-FIGHT-12: an evaded hit does no damage', () => {
  const arena = new Arena({ dice: 0, monsters: [{}], settings: { 'combat.evade_percent': 1 } });
  const ann = arena.join();
  ann.strikeOnce(arena.monsters[0]);
  assert.equal([ann.hitsBy(ann)[0].outcome, arena.monsters[0].hp], ['evaded', 136]);
});

test('R-FIGHT-3, R-FIGHT-4, R-FIGHT-11: a Knight deals 15 to 17 every 845 ms, and a worm 12 every 1,875 ms', () => {
  const arena = new Arena({ growth: TOUGH, monsters: [{ maxHp: 1e9, home: at(224) }] });
  const [worm] = arena.monsters;
  const ann = arena.join();
  ann.attack(worm);
  arena.wait(900_000);
  for (const [attacker, intervalMs, dealt] of [
    [ann, 845, [15, 16, 17]],
    [worm, 1_875, [12]],
  ]) {
    const hits = ann.hitsBy(attacker);
    assertNear((hits.at(-1).time - hits[0].time) / (hits.length - 1), intervalMs, 0.2);
    assertNear(count(hits, 'hit') / hits.length, 0.95, 0.035);
    assert.equal(damages(hits), dealt);
  }
  assert.equal(ann.heard('moved'), []);
});

test.run();
