import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { at, range } from '../support/arena.ts';
import {
  attacksBy,
  BUFF,
  CURSE,
  cast,
  castBy,
  duel,
  effectsOn,
  HIT,
  nextAttackOn,
  order,
  outcomeOf,
  PASSIVE,
  relog,
  STRIKER,
  skillHits,
} from '../support/arena-skills.ts';

const LONG = { duration: 60_000 };
const armour = (points, row = {}) => ({ ...LONG, '+def_point_physical': points, ...row });
const state = (spec, number, row = {}) => [
  { ...spec, special_status: number },
  { ...LONG, ...row },
];
const hasState = ({ arena, entity }, number) => (arena.world.components.Statuses.states[entity] & (1 << number)) !== 0;

test('R-STATUS-1: a bearer holds 32 effects, one more does not take, and one of the 32 can be renewed', () => {
  const tids = range(33).map((index) => index + 1);
  const { ann } = duel(Object.fromEntries(tids.map((tid) => [tid, [BUFF, armour(1)]])));
  for (const tid of [...tids, 1]) cast(ann, tid);
  assert.equal([effectsOn(ann), ann.stats.defence], [[...tids.slice(1, 32), 1], 32]);
});

test('R-STATUS-1: a skill with no duration leaves nothing', () => {
  const { ann, monster } = duel({ 1: [HIT, { '%movement': -50, dot_dmg_a: 5 }] });
  cast(ann, 1, monster);
  assert.equal([skillHits(ann).length, ann.heard('statusAdded')], [1, []]);
});

test('R-STATUS-1: death ends the effects of a player and of a monster', () => {
  const { arena, ann, monster } = duel(
    { 1: [BUFF, armour(5)], 2: [CURSE, { ...LONG, '%movement': -50 }] },
    { monsters: [{ maxHp: 150 }] },
  );
  cast(ann, 1);
  cast(ann, 2, monster);
  assert.equal([ann, monster].map(effectsOn), [[1], [2]]);
  ann.slay(monster);
  order(arena, { kind: 'kill', playerId: ann.id });
  assert.equal(
    [effectsOn(ann), effectsOn(monster), ann.stats.defence, ann.heard('statusRemoved').length],
    [[], [], 0, 2],
  );
});

test('R-STATUS-1: a monster that is led too far from home loses its effects', () => {
  const { arena, ann, monster } = duel(
    { 1: [CURSE, { duration: 600_000, '%movement': 50, dot_dmg_a: 1 }] },
    { monsters: [{ range: 100 }] },
  );
  cast(ann, 1, monster);
  ann.runTo(at(20_000));
  arena.until(() => monster.position.x > 9_000);
  assert.equal(effectsOn(monster), [1]);
  arena.until(() => monster.position.x === 200);
  assert.equal([effectsOn(monster), monster.hp, monster.stats.runSpeed], [[], 1e6, 3_850]);
});

test('R-STATUS-2: an effect replaces that of its TID, whoever cast it, unless that has a higher level', () => {
  const { arena, ann, join } = duel({
    1: [{ ...BUFF, range: 2 }, armour(5, { duration: 1_000 }), armour(9, { duration: 1_000 })],
  });
  const bob = join(at(0), { skills: [{ tid: 1, level: 2 }] });
  const defenceAfter = (caster) => (cast(caster, 1, ann), ann.stats.defence);
  assert.equal([ann, ann, bob, ann].map(defenceAfter), [5, 5, 9, 9]);
  assert.is(ann.heard('effectOutranked').length, 1);
  arena.wait(500);
  cast(bob, 1, ann);
  const renewedAt = arena.now;
  assert.is(arena.until(() => ann.stats.defence === 0) - renewedAt, 1_000);
});

test('R-STATUS-2: so does one of the same skill_classify_id, by skill_classify_level', () => {
  const ranked = (id, level) => [BUFF, armour(1, { skill_classify_id: id, skill_classify_level: level })];
  const { ann } = duel({ 1: ranked(5, 20), 2: ranked(5, 20), 3: ranked(5, 19), 4: ranked(5, 21), 5: ranked(6, 1) });
  assert.equal(
    [1, 2, 3, 4, 5].map((tid) => (cast(ann, tid), effectsOn(ann))),
    [[1], [2], [2], [4], [4, 5]],
  );
});

test('R-STATUS-3: points and percents each add up before they apply', () => {
  const { ann } = duel(
    {
      1: [BUFF, armour(5, { '%def_point_physical': 50, '%atk_speed': 18 })],
      2: [PASSIVE, { '+def_point_physical': 4, '%def_point_physical': 25, '%atk_speed': -15 }],
    },
    { growth: { defence: 10 } },
  );
  cast(ann, 1);
  assert.equal([ann.stats.defence, ann.stats.attackSpeed], [33, 73]);
});

test('R-STATUS-3: a value stops at 0, maximum HP at 1, and a speed at a tenth', () => {
  const { ann, monster } = duel(
    { 1: [CURSE, armour(-50, { '%max_hp': -200, '+max_mp': -5_000, '%movement': -200, '%atk_speed': -200 })] },
    { monsters: [STRIKER] },
  );
  for (const bearer of [monster, ann]) castBy(monster, 1, bearer === ann ? ann : monster);
  const { defence, maxHp, maxMp, runSpeed, attackSpeed } = ann.stats;
  assert.equal([defence, maxHp, ann.hp, maxMp, runSpeed, attackSpeed], [0, 1, 1, 0, 600, 15]);
});

test('R-STATUS-4: a hostile state takes at skill_rate and its other columns anyway, and a friendly one always', () => {
  for (const [dice, row, takes] of [
    [0.295, { skill_rate: 30 }, true],
    [0.305, { skill_rate: 30 }, false],
    [0.999, {}, true],
  ] as any) {
    const { ann, monster } = duel(
      { 1: state(CURSE, 20, { ...row, '%atk_speed': -50 }), 2: state(BUFF, 5, { skill_rate: 1 }) },
      { dice },
    );
    cast(ann, 1, monster);
    cast(ann, 2);
    assert.equal([hasState(monster, 20), monster.stats.attackSpeed, hasState(ann, 5)], [takes, 16, true]);
  }
});

test('R-STATUS-4: the chance is rolled for each target', () => {
  const { arena, ann } = duel(
    { 1: state({ ...CURSE, range: 304 }, 1, { skill_rate: 50, area_r: 5 }) },
    { monsters: [{ count: 12 }], dice: undefined },
  );
  cast(ann, 1);
  assert.equal(new Set(arena.monsters.map((monster) => hasState(monster, 1))), new Set([true, false]));
});

test('R-STATUS-4: a stun lasts stun_time if there is one, and any other state and column the duration', () => {
  for (const [number, row, stateMs] of [
    [1, { stun_time: 1_000 }, 1_000],
    [1, {}, 3_000],
    [2, { stun_time: 1_000 }, 3_000],
  ] as any) {
    const { arena, ann, monster } = duel({ 1: state(CURSE, number, { duration: 3_000, '%movement': -10, ...row }) });
    castBy(monster, 1, ann);
    const landedAt = arena.now;
    assert.is(arena.until(() => !hasState(ann, number)) - landedAt, stateMs);
    arena.stepToJustBefore(landedAt + 3_000);
    assert.is(ann.stats.runSpeed, stateMs < 3_000 ? 5_400 : 6_000);
  }
});

for (const [numbers, allowed] of [
  [[1, 2, 16], ''],
  [[9], 'moves'],
  [[14], 'attacks moves'],
  [[15, 22], 'casts moves'],
  [[20], 'casts attacks'],
  [[3, 6, 21, 25], 'casts attacks moves'],
] as const) {
  test(`R-STATUS-5: in state ${numbers.join(' or ')} a player ${allowed || 'does nothing'}`, () => {
    for (const number of numbers) {
      const { arena, ann, monster } = duel({ 1: state(CURSE, number), 2: [BUFF, armour(1)] });
      castBy(monster, 1, ann);
      const casts = outcomeOf(cast(ann, 2)) === 'begun';
      ann.attack(monster);
      arena.step(2);
      ann.runTo(at(0, 500));
      arena.step(2);
      const did = { casts, attacks: attacksBy(ann, ann).length > 0, moves: ann.position.z > 0 };
      assert.is(
        Object.keys(did)
          .filter((deed) => did[deed])
          .join(' '),
        allowed,
        `state ${number}`,
      );
    }
  });
}

test('R-STATUS-5: a stun halts a running player, and holds a monster until it ends', () => {
  const { arena, ann, monster } = duel(
    { 1: state(CURSE, 1, { duration: 2_000, range: 20 }) },
    { monsters: [{ home: at(1_000), range: 100 }] },
  );
  cast(ann, 1, monster);
  ann.runTo(at(-3_000));
  castBy(monster, 1, ann);
  const held = [ann.position, at(1_000)];
  arena.wait(1_900);
  assert.equal([ann.position, monster.position], held);
  arena.until(() => attacksBy(monster, ann).length, 5_000);
});

test('R-STATUS-5: damage ends sleep and not a freeze, and a skill that puts to sleep does not wake', () => {
  for (const [number, lasts] of [
    [16, false],
    [2, true],
  ] as const) {
    const { ann, monster } = duel({
      1: state(HIT, number),
      2: [CURSE, armour(-1)],
      3: [HIT, { damage_a: 1 }],
      4: state(CURSE, 15),
    });
    castBy(monster, 4, ann);
    cast(ann, 1, monster);
    cast(ann, 2, monster);
    assert.ok(hasState(monster, number));
    cast(ann, 3, monster);
    assert.is(hasState(monster, number), lasts);
  }
});

for (const number of [4, 10]) {
  test(`R-STATUS-5: one in state ${number} is no target, until it attacks or casts a hostile skill`, () => {
    const { arena, ann, monster } = duel(
      { 1: state(BUFF, number), 2: [HIT, { damage_a: 1 }] },
      { monsters: [STRIKER] },
    );
    for (const attack of [() => ann.strikeOnce(monster), () => cast(ann, 2, monster)]) {
      nextAttackOn(ann, monster);
      cast(ann, 1);
      const { hp } = ann;
      castBy(monster, 2, ann);
      arena.wait(2_000);
      assert.equal([ann.hp, effectsOn(ann)], [hp, [1]]);
      attack();
      assert.equal(effectsOn(ann), []);
    }
    castBy(monster, 1, monster);
    assert.is(outcomeOf(cast(ann, 2, monster)), 'badTarget');
  });
}

test('R-STATUS-5: states 5, 12 and 13 stop elemental damage, attacks and skills', () => {
  for (const [number, expected] of [
    [3, [120, 121]],
    [5, [100, 101]],
    [12, [0, 121]],
    [13, [120, 0]],
  ] as any) {
    const { ann, monster } = duel(
      {
        1: state(BUFF, number),
        2: [HIT, { damage_a: 1, damage_ice: 10 }],
        3: [BUFF, { ...LONG, '+dmg_min_fire': 10, '+dmg_max_fire': 10 }],
      },
      { monsters: [STRIKER] },
    );
    cast(ann, 1);
    castBy(monster, 3, monster);
    castBy(monster, 2, ann);
    assert.equal([nextAttackOn(ann, monster).damage, skillHits(ann)[0].damage], expected, `state ${number}`);
  }
});

test('R-STATUS-5: in states 8 and 17 stuns fail at the sum of their rates, and 17 ignores slows', () => {
  for (const [number, dice, isStunned, runSpeed] of [
    [8, 0.495, false, 3_000],
    [8, 0.505, true, 3_000],
    [17, 0.495, false, 6_000],
  ] as any) {
    const { ann, monster } = duel(
      {
        1: state(BUFF, number, { skill_rate: 30 }),
        2: state(PASSIVE, 8, { skill_rate: 20 }),
        3: state(CURSE, 1),
        4: state(CURSE, 3, { '%movement': -50 }),
      },
      { dice },
    );
    cast(ann, 1);
    for (const tid of [3, 4]) castBy(monster, tid, ann);
    assert.equal([hasState(ann, 1), ann.stats.runSpeed], [isStunned, runSpeed]);
  }
});

test('R-STATUS-5: state 23 stops regeneration', () => {
  const { arena, ann, monster } = duel({ 1: state(CURSE, 23, { duration: 25_000 }) }, { ann: { hp: 100 } });
  castBy(monster, 1, ann);
  arena.wait(25_000);
  assert.is(ann.hp, 100);
  arena.wait(10_000);
  assert.is(ann.hp, 255);
});

test('R-STATUS-6: a hostile effect stands still while its bearer is offline, and a friendly one ends', () => {
  const { arena, ann, monster } = duel({
    1: [BUFF, armour(5)],
    2: state(CURSE, 20, { duration: 5_000, dot_dmg_a: 10, '%atk_speed': -50 }),
  });
  cast(ann, 1);
  castBy(monster, 2, ann);
  arena.wait(2_000);
  const again = relog(ann, 20_000);
  const backAt = arena.now;
  assert.equal(
    [effectsOn(again), again.hp, again.stats.defence, again.stats.attackSpeed, hasState(again, 20)],
    [[2], 9_980, 0, 35, true],
  );
  assert.is(arena.until(() => !hasState(again, 20)) - backAt, 3_000);
  assert.equal([effectsOn(again), again.hp, again.state.statuses], [[], 9_950, undefined]);
});

for (const [what, go] of [
  ['left', (_, ann) => ann.leave()],
  ['died', (arena, ann) => order(arena, { kind: 'kill', playerId: ann.id })],
] as any) {
  test(`R-STATUS-7: damage over time goes on when its caster has ${what}, leaves 1 HP, and only then does the monster go home`, () => {
    const { arena, ann, join, monster } = duel(
      { 1: [CURSE, { duration: 8_000, range: 20, dot_dmg_fire: 20 }] },
      { monsters: [{ maxHp: 100, home: at(2_000), range: 100 }] },
    );
    const bob = join();
    cast(ann, 1, monster);
    const endsAt = arena.now + 8_000;
    ann.stop();
    arena.wait(1_500);
    go(arena, ann);
    arena.wait(1_000);
    const { position } = monster;
    assert.equal([monster.hp, position.x < 2_000], [60, true]);
    arena.stepToJustBefore(endsAt);
    assert.equal([monster.hp, monster.position, bob.heard('died', monster)], [1, position, []]);
    arena.until(() => monster.position.x === 2_000, 5_000);
  });
}

test.run();
