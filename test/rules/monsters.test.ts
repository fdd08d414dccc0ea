import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isMoving } from '../../src/engine/entities.ts';
import { State } from '../../src/tables/effects.ts';
import { addStatus } from '../../systems/statuses/statuses.ts';
import { Arena, assertNear, assertWithin, at, distance, gapsOf, range, TOUGH } from '../support/arena.ts';

/** Players who outlast the test and strike from anywhere in view, for 15 a hit at level 1 and 31 at level 50. */
function shootingRange(monster = {}, options = {}) {
  const arena = new Arena({
    dice: 0,
    growth: TOUGH,
    sword: { range: 9_000 },
    monsters: [{ maxHp: 10_000, home: at(0), ...monster }],
    ...options,
  });
  return { arena, worm: arena.monsters[0] };
}

/** Whom the monster strikes in the next stretch of time, once it has had 500 ms to think. */
function victimsOf(worm, witness, ms = 2_000) {
  worm.arena.wait(500);
  const before = witness.hitsBy(worm).length;
  worm.arena.wait(ms);
  return [
    ...new Set(
      witness
        .hitsBy(worm)
        .slice(before)
        .map(({ about }) => about),
    ),
  ];
}

function isAsleep({ arena: { world }, entity }) {
  const hasTimer = [
    world.components.Monster.thinkTimer,
    world.components.Monster.corpseTimer,
    world.components.Monster.respawnTimer,
  ].some((timer) => timer.isSet(entity));
  return !hasTimer && !isMoving(world, entity) && !world.components.Attack.attackers.has(entity);
}

test('R-SPAWN-1: each point places its count of creatures, at full HP and standing still', () => {
  const arena = new Arena({
    monsters: [
      { tid: 501, count: 3, radius: 500, maxHp: 10 },
      { tid: 502, count: 0 },
      { tid: 503, count: 2, maxHp: 30 },
    ],
  });
  const ann = arena.join();
  arena.wait(1_000);
  assert.equal(
    arena.monsters.map(({ tid }) => tid),
    [501, 501, 501, 503, 503],
  );
  for (const monster of arena.monsters) {
    const [{ hp, position }] = ann.heard('appeared', monster);
    assert.equal([hp, position], [monster.tid === 501 ? 10 : 30, monster.position]);
  }
});

test("R-SPAWN-2: homes fill the point's square evenly, at its height, facing every way", () => {
  const arena = new Arena({ monsters: [{ count: 1_600, radius: 400, home: at(-5_000, 7_000, 123.5) }] });
  const squares = range(16).map(() => 0);
  const quarters = [0, 0, 0, 0];
  for (const { position, entity } of arena.monsters) {
    assertNear(position.x, -5_000, 400);
    assertNear(position.z, 7_000, 400);
    assert.is(position.y, 123.5);
    squares[Math.floor((position.x + 5_400) / 200) * 4 + Math.floor((position.z - 6_600) / 200)]++;
    quarters[Math.floor(arena.world.components.Monster.heading[entity] / 90)]++;
  }
  for (const homes of squares) assertNear(homes, 100, 40);
  for (const facing of quarters) assertNear(facing, 400, 70);
});

test('R-SPAWN-2: homes are the same at every start-up, whatever the seed', () => {
  const homes = (seed) =>
    new Arena({ settings: { 'world.seed': seed }, monsters: [{ count: 20, radius: 9_000 }] }).monsters.map(
      ({ id, position, entity, arena }) => [id, position, arena.world.components.Monster.heading[entity]],
    );
  assert.equal(homes(1), homes(2));
});

test('R-AI-1: a monster left alone never attacks or wanders, and sleeps with a player beside it', () => {
  const { arena, worm } = shootingRange({ radius: 50 });
  const home = worm.position;
  const ann = arena.join();
  for (const _ of range(120)) {
    arena.wait(1_000);
    assert.ok(isAsleep(worm));
  }
  assert.equal([ann.heard('struck'), ann.heard('moved'), worm.position], [[], [], home]);
});

test('R-AI-1, R-DEATH-2: a monster goes back to sleep after a fight, and respawns with nobody near', () => {
  const { arena, worm } = shootingRange({ maxHp: 20 });
  const ann = arena.join(at(2_000));
  ann.strikeOnce(worm);
  assert.not(isAsleep(worm));
  arena.wait(40_000);
  assert.ok(isAsleep(worm));
  ann.slay(worm);
  ann.leave();
  arena.wait(27_950);
  assert.is(worm.hp, 0);
  arena.step();
  assert.equal([worm.hp, isAsleep(worm)], [20, true]);
});

test('R-AI-2: a miss does not provoke a monster', () => {
  const { arena, worm } = shootingRange({}, { dice: 0.99 });
  const ann = arena.join(at(100));
  ann.attack(worm);
  assert.equal([victimsOf(worm, ann, 5_000), isAsleep(worm)], [[], true]);
});

test('R-AI-2: a monster forgets an attacker 30 s after its last damaging hit, whatever misses follow', () => {
  const { arena, worm } = shootingRange({ attackSpeed: 1_200 });
  const ann = arena.join(at(100));
  ann.strikeOnce(worm);
  arena.wait(10_000);
  const lastHit = ann.strikeOnce(worm);
  arena.loadDice(0.99);
  ann.attack(worm);
  arena.wait(40_000);
  assertWithin(ann.hitsBy(worm).at(-1).time - lastHit, 29_950, 30_500);
});

test('R-AI-2: a forgotten attacker starts again from no damage', () => {
  const { arena, worm } = shootingRange();
  const [ann, bob] = [arena.join(at(100), { level: 50 }), arena.join(at(100))];
  for (const _ of range(3)) ann.strikeOnce(worm);
  arena.wait(20_000);
  for (const _ of range(3)) bob.strikeOnce(worm);
  arena.wait(10_000);
  ann.strikeOnce(worm);
  assert.equal(victimsOf(worm, ann), [bob.id]);
});

test('R-AI-2, R-AI-3: the target is whoever has done most damage in all, and the earlier attacker in a tie', () => {
  const { arena, worm } = shootingRange({ attackSpeed: 1_200 });
  const [later, earlier] = [arena.join(at(50)), arena.join(at(100))];
  earlier.strikeOnce(worm);
  later.strikeOnce(worm);
  assert.equal(victimsOf(worm, later), [earlier.id]);
  later.strikeOnce(worm);
  assert.equal(victimsOf(worm, later), [later.id]);
  earlier.strikeOnce(worm);
  assert.equal(victimsOf(worm, later), [earlier.id]);
  const strong = arena.join(at(200), { level: 50 });
  strong.strikeOnce(worm);
  assert.equal(victimsOf(worm, later), [strong.id]);
});

test('R-AI-3: a monster picks its target again every 500 ms', () => {
  const { arena, worm } = shootingRange({ attackSpeed: 1_200, runSpeed: 0 });
  const [ann, bob] = [arena.join(at(100), { level: 50 }), arena.join(at(100))];
  ann.strikeOnce(worm);
  bob.strikeOnce(worm);
  const switches = range(4).map((turn) => {
    const [target, x] = turn % 2 === 0 ? [bob, 7_000] : [ann, 100];
    ann.teleport(at(x));
    return arena.until(() => bob.hitsBy(worm).at(-1)?.about === target.id);
  });
  assert.equal(gapsOf(switches), [500, 500, 500]);
});

test('R-AI-3: a monster answers an attacker 5,000 away, and not one at 5,001', () => {
  const moves = [5_000, 5_001].map((x) => {
    const { arena, worm } = shootingRange();
    arena.join(at(x)).strikeOnce(worm);
    arena.wait(2_000);
    return worm.position.x > 0;
  });
  assert.equal(moves, [true, false]);
});

test('R-AI-3: with its attacker out of range a monster waits where it is, and resumes when the attacker returns', () => {
  const { arena, worm } = shootingRange();
  const ann = arena.join(at(4_000));
  ann.strikeOnce(worm);
  arena.wait(3_000);
  ann.teleport(at(8_000));
  arena.wait(500);
  const { position } = worm;
  arena.wait(8_000);
  assert.equal([worm.position, ann.heard('halted', worm).at(-1).at], [position, position]);
  assert.ok(position.x > 1_000);
  ann.teleport(position);
  assert.equal(victimsOf(worm, ann), [ann.id]);
});

test('R-AI-3: when its target leaves or dies, a monster turns on the next', () => {
  const { arena, worm } = shootingRange();
  const [ann, bob, cat] = [{ level: 50 }, { hp: 20 }, {}].map((changes) => arena.join(at(100), changes));
  for (const player of [ann, bob, cat]) player.strikeOnce(worm);
  assert.equal(victimsOf(worm, cat), [ann.id]);
  ann.leave();
  assert.equal(victimsOf(worm, cat, 8_000), [bob.id, cat.id]);
  assert.is(bob.hp, 0);
});

test('R-AI-3: a newcomer who gets the entity of a player who left inherits neither its enemies nor its attack', () => {
  const { arena, worm } = shootingRange({ attackSpeed: 1_200 });
  const ann = arena.join(at(100));
  const { entity } = ann;
  ann.attack(worm);
  arena.wait(200);
  ann.leave();
  arena.step();
  const bob = arena.join(at(100));
  assert.is(bob.entity, entity);
  arena.wait(5_000);
  assert.equal([bob.heard('struck'), bob.hp], [[], TOUGH.maxHp]);
});

test('R-AI-4: a monster runs up at its run speed, and then strikes at its own attack speed', () => {
  const { arena, worm } = shootingRange({ attackSpeed: 40 });
  const ann = arena.join(at(4_074));
  const provoked = ann.strikeOnce(worm);
  arena.wait(1_000);
  const { x } = worm.position;
  arena.wait(2_000);
  assertNear(worm.position.x - x, 770, 0.01);
  arena.wait(11_000);
  const times = ann.hitsBy(worm).map(({ time }) => time);
  assertWithin(times[0] - provoked, 10_000, 10_600);
  assert.equal(gapsOf(times), [1_500, 1_500]);
  assertWithin(distance(worm.position, ann.position), 150, 224);
});

test("R-AI-4, R-FIGHT-3: a rooted worm hits at 224, its range plus the player's size, and not at 225", () => {
  const victims = [224, 225].map((x) => {
    const { arena, worm } = shootingRange({ runSpeed: 0 });
    const ann = arena.join(at(x));
    ann.strikeOnce(worm);
    return victimsOf(worm, ann).length;
  });
  assert.equal(victims, [1, 0]);
});

for (const tickMs of [20, 50, 100, 250]) {
  test(`R-AI-4: with ${tickMs} ms ticks a fast monster keeps hitting a fleeing player, and a slow one never does`, () => {
    const hits = [9_000, 7_000, 5_000].map((runSpeed) => {
      const { arena, worm } = shootingRange({ runSpeed }, { settings: { 'world.tick_ms': tickMs } });
      const ann = arena.join(at(500));
      ann.strikeOnce(worm);
      ann.runTo(at(50_000));
      arena.wait(14_000);
      return ann.hitsBy(worm).length;
    });
    assertWithin(hits[0], 5, 8, 'hits at 900 a second');
    assertWithin(hits[1], 3, 8, 'hits at 700 a second');
    assert.is(hits[2], 0);
  });
}

test('R-AI-5: a monster that remembers nobody runs home, unhurt', () => {
  const { arena, worm } = shootingRange();
  const [ann, bob] = [arena.join(at(3_000)), arena.join()];
  ann.strikeOnce(worm);
  arena.wait(10_000);
  const { x } = worm.position;
  const start = arena.now;
  ann.leave();
  assertWithin(arena.until(() => worm.position.x === 0) - start - x / 0.385, 0, 550);
  assert.equal([bob.heard('moved', worm).at(-1).to, bob.heard('placed'), worm.hp], [at(0), [], 10_000]);
});

for (const [how, end] of Object.entries({
  leaves: (ann) => ann.leave(),
  'is killed': () => {},
  'stops for 30 s': () => {},
  'runs out of range': (ann) => ann.teleport(at(7_000)),
})) {
  test(`R-AI-5: a monster is unhurt again once its attacker ${how}, and onlookers are told`, () => {
    const { arena, worm } = shootingRange();
    const [ann, bob] = [arena.join(at(100), how === 'is killed' ? { hp: 1 } : {}), arena.join()];
    ann.strikeOnce(worm);
    assert.is(worm.hp, 9_985);
    end(ann);
    arena.wait(31_000);
    assert.equal([worm.hp, bob.heard('statsChanged', worm).length], [10_000, 1]);
  });
}

for (const [why, monster, x] of [
  ['is rooted', { runSpeed: 0 }, 1_000],
  ['only crawls', { runSpeed: 10 }, 1_000],
  ['is more than 5,000 away', {}, 6_000],
] as const) {
  test(`R-AI-7: a monster that ${why} evades an archer's hits, and is unhurt again after 10 s`, () => {
    const { arena, worm } = shootingRange({ maxHp: 20, ...monster });
    const ann = arena.join(at(x));
    ann.attack(worm);
    const hurtAt = arena.until(() => worm.hp < 20);
    assertWithin(arena.until(() => worm.hp === 20) - hurtAt, 10_000, 10_550);
    assert.match(ann.heard('notice').at(-1).text, /cannot reach you, and recovers/);
    arena.wait(60_000);
    assert.equal(ann.heard('died'), []);
    assert.ok(ann.hitsBy(ann).some(({ outcome }) => outcome === 'evaded'));
  });
}

test('R-AI-7: a rooted monster fights whoever it can reach, and then archers can hurt it too', () => {
  const { arena, worm } = shootingRange({ runSpeed: 0 });
  const [tank, archer] = [arena.join(at(100)), arena.join(at(1_000), { level: 50 })];
  tank.strikeOnce(worm);
  for (const _ of range(3)) archer.strikeOnce(worm);
  assert.equal([victimsOf(worm, tank, 15_000), worm.hp], [[tank.id], 10_000 - 15 - 3 * 31]);
});

test('R-AI-7: a swordsman who outreaches a rooted monster steps closer, and the two fight to the end', () => {
  const { arena, worm } = shootingRange({ runSpeed: 0, maxHp: 300 }, { sword: {} });
  const ann = arena.join(at(1_000));
  ann.attack(worm);
  arena.until(() => worm.hp === 0);
  assert.ok(ann.hitsBy(worm).length > 5);
});

test('R-AI-7: a player cannot wound a monster for free while invincible after resurrecting', () => {
  const { arena, worm } = shootingRange();
  const ann = arena.join(at(100));
  addStatus(arena.world, ann.entity, { effect: { key: 'test', states: State.protected }, forMs: 9_000 });
  ann.attack(worm);
  arena.wait(8_000);
  assert.is(worm.hp, 9_985);
  arena.wait(3_000);
  assert.ok(worm.hp < 9_985);
});

test('R-AI-6: a monster led past 10,000 from home is put back at once, healed and with no grudge', () => {
  // 50 units a tick, so that it stands at exactly 10,000 on the way.
  const { arena, worm } = shootingRange({ runSpeed: 10_000 });
  const [ann, bob] = [arena.join(at(4_800)), arena.join(at(-3_000))];
  ann.strikeOnce(worm);
  ann.runTo(at(50_000));
  let farthest = 0;
  arena.until(() => {
    farthest = Math.max(farthest, worm.position.x);
    return worm.position.x < farthest;
  });
  assert.equal([farthest, worm.position], [10_000, at(0)]);
  assert.equal([worm.hp, ann.sees(worm), bob.sees(worm)], [10_000, false, true]);
  ann.teleport(at(100));
  assert.equal([victimsOf(worm, bob), isAsleep(worm)], [[], true]);
});

for (const [range, runSpeed, tickMs] of [
  [80, 6_500, 50],
  [50, 7_000, 50],
  [100, 7_000, 100],
]) {
  test(`R-AI-4: a monster with range ${range} and speed ${runSpeed} catches a fleeing player, at ${tickMs} ms a tick`, () => {
    const { arena, worm } = shootingRange({ range, runSpeed }, { settings: { 'world.tick_ms': tickMs } });
    const ann = arena.join(at(300));
    ann.strikeOnce(worm);
    ann.runTo(at(50_000));
    arena.wait(14_000);
    assert.ok(ann.hitsBy(worm).length > 0);
  });
}

test.run();
