// The kinds of effect, by the columns that they read.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { publicSheetOf } from '../../src/engine/snapshots.ts';
import { NO_SECONDARY_STATS } from '../../src/tables/effects.ts';
import { at, gapsOf } from '../support/arena.ts';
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
  PASSIVE,
  STRIKER,
  skillHits,
} from '../support/arena-skills.ts';

const LONG = { duration: 60_000 };
const ELEMENTS = ['magic', 'water', 'fire', 'earth', 'air', 'poison', 'thunder', 'ice'];
const partsOf = ({ parts }) =>
  Object.fromEntries(parts.flatMap((part, type) => (part ? [[['a', ...ELEMENTS][type], part]] : [])));
const resisting = (percent) => ({ secondary: { ...NO_SECONDARY_STATS, resistances: ELEMENTS.map(() => percent) } });

/** Ann's skill, on a monster with these fields that has given itself `guard`. */
const HITS: [what: string, row: any, expected: object, given?: any][] = [
  ['a hit adds its percent and then its points', { damage_a_PERCENT: 110, damage_a: 7 }, { a: 217 }],
  ['a hit rolls the whole range', { damage_a_PERCENT: 100 }, { a: 301 }, { dice: 0.5 }],
  ['defence comes off what is kept', { damage_a: 100 }, { a: 150 }, { monster: { level: 3, defence: 30 } }],
  ['a hit is at least 1', { damage_a: 1 }, { a: 1 }, { monster: { defence: 500 } }],
  ['melee_attack 109 is a hit', { damage_a: 1 }, { a: 101 }, { spec: { melee_attack: 109 } }],
  [
    'melee_attack 111 is a hit, whatever the target',
    { damage_a: 1 },
    { a: 101 },
    { spec: { melee_attack: 111, target: 100 } },
  ],
  ['elemental columns alone have no physical part', { damage_fire: 10 }, { fire: 20 }],
  [
    'an element is kept, doubled and resisted',
    { damage_a: 1, damage_water: 10 },
    { a: 91, water: 9 },
    { monster: { level: 3, ...resisting(50) } },
  ],
  [
    'an element ignores defence and toughness',
    { damage_air: 10 },
    { air: 20 },
    { monster: { defence: 9 }, guard: { '+physical_resistance': 50 } },
  ],
  ['an element with only a percent deals 1', { damage_ice_PERCENT: 90 }, { ice: 1 }],
  [
    "an elemental range is the element's roll",
    { damage_ice_PERCENT: 50, damage_ice: 1 },
    { ice: 92 },
    { own: { '+dmg_min_ice': 20, '+dmg_max_ice': 40 }, dice: 0.5 },
  ],
  [
    "resistance adds to a monster's own",
    { damage_earth: 100 },
    { earth: 20 },
    { monster: resisting(50), guard: { '+def_point_earth': 40 } },
  ],
  ["a monster's resistance stops at 100", { damage_earth: 100 }, { earth: 1 }, { guard: { '+def_point_earth': 150 } }],
  ['resistance is not negative', { damage_earth: 100 }, { earth: 200 }, { guard: { '+def_point_earth': -50 } }],
  [
    'toughness comes after defence',
    { damage_a: 10 },
    { a: 75 },
    { monster: { defence: 10 }, guard: { '+physical_resistance': 25 } },
  ],
  ['toughness stops at 80', { damage_a: 100 }, { a: 40 }, { guard: { '+physical_resistance': 95 } }],
  ...ELEMENTS.map((name): any => [
    `${name} has its own columns`,
    { [`damage_${name}`]: 50 },
    { [name]: 90 },
    { guard: { [`+def_point_${name}`]: 10 } },
  ]),
];
for (const [what, row, expected, { spec, monster: fields = {}, guard = {}, own = {}, dice = 0 } = {} as any] of HITS) {
  test(`R-SKILL-12: ${what}`, () => {
    const skills = { 1: [{ ...HIT, ...spec }, row], 2: [BUFF, { ...LONG, ...guard }], 3: [PASSIVE, own] };
    const { ann, monster } = duel(skills, { monsters: [fields], dice });
    castBy(monster, 2, monster);
    cast(ann, 1, monster);
    const [hit] = skillHits(ann);
    assert.equal([partsOf(hit), 1e6 - hit.hp], [expected, Object.values(expected).reduce((sum, part) => sum + part)]);
  });
}

test("R-SKILL-12: a monster's skill rolls its own elemental damage, of which a player resists 80% at most", () => {
  const secondary = { ...NO_SECONDARY_STATS, elementalDamage: [{ element: 2, min: 40, max: 60 }] };
  const skills = { 1: [HIT, { damage_fire_PERCENT: 100, damage_fire: 20 }], 2: [PASSIVE, { '+def_point_fire': 95 }] };
  const { ann, monster } = duel(skills, { monsters: [{ secondary }] });
  castBy(monster, 1, ann);
  assert.equal(partsOf(skillHits(ann)[0]), { fire: 40 });
});

/** The first monster is the named one, if any is. */
const AREAS: [what: string, shapes: number[], row: any, inside: any[], outside: any[]][] = [
  ['a circle round the caster', [302, 304], { area_r: 4 }, [at(200), at(-400), at(0, 400)], [at(401), at(300, 300)]],
  ['a circle round the target', [1302, 1304], { area_r: 4 }, [at(200), at(600), at(-200)], [at(601), at(-201)]],
  ['a circle with no radius', [304, 1304], { damage_a: 1 }, [at(200)], [at(200), at(0)]],
  ['one target', [2, 201, 202, 1202], { area_r: 4 }, [at(200)], [at(200)]],
  [
    'a box',
    [404, 1404],
    { area_f1: 10, area_f2: 4 },
    [at(0, 200), at(200, 1_000), at(-200, 1)],
    [at(201, 500), at(0, 1_001), at(0, -1)],
  ],
];
for (const [what, shapes, row, inside, outside] of AREAS) {
  test(`R-SKILL-12: ${what} hits the monsters in it, and no player or animal`, () => {
    const monsters = [...[...inside, ...outside].map((home) => ({ home })), { home: inside[0], attackable: false }];
    for (const shape of shapes) {
      const { arena, ann, join, monster } = duel({ 1: [{ ...HIT, range: shape }, row] }, { monsters });
      join(inside[0]);
      cast(ann, 1, monster);
      const hit = new Set(skillHits(ann).map(({ about }) => about));
      assert.equal(hit, new Set(arena.monsters.slice(0, inside.length).map(({ id }) => id)), `shape ${shape}`);
    }
  });
}

test('R-SKILL-6, R-SKILL-12: a circle round the caster needs no target, and starts no attack', () => {
  const { arena, ann } = duel({ 1: [{ ...HIT, range: 304, target: 101 }, { area_r: 4 }] });
  cast(ann, 1);
  arena.wait(1_000);
  assert.equal([skillHits(ann).length, attacksBy(ann, ann)], [1, []]);
});

const STATS: [what: string, row: object, expected: object][] = [
  [
    "damage changes the weapon's range, and not what STR adds",
    { '+dmg_min_physical': 10, '%dmg_min_physical': 15, '%dmg_max_physical': 11 },
    { minDamage: 125, maxDamage: 220.5 },
  ],
  ['move speed', { '%movement': 15 }, { walkSpeed: 2_300, runSpeed: 6_900 }],
  ['attack speed', { '%atk_speed': 18 }, { attackSpeed: 83 }],
  ['defence', { '+def_point_physical': 15, '%def_point_physical': 50 }, { defence: 22 }],
  ['CON and WIS raise the maxima', { '+con': 5, '+wis': 10 }, { con: 20, wis: 16, maxHp: 10_040, maxMp: 1_053 }],
  [
    'STR, DEX and INT',
    { '+str': 30, '+dex': 8, '+int': 2 },
    { str: 60, dex: 20, int: 9, minDamage: 110, maxDamage: 211, attackRating: 12, dodgeRating: 8 },
  ],
  ['maxima', { '+max_hp': 100, '%max_hp': 10, '+max_mp': 10, '%max_mp': 50 }, { maxHp: 11_110, maxMp: 1_515 }],
];
for (const [what, row, expected] of STATS) {
  test(`R-SKILL-12, R-STATUS-3: ${what}, for as long as the effect lasts, and without healing`, () => {
    const { arena, ann } = duel({ 1: [BUFF, { duration: 1_000, ...row }] });
    const before = ann.stats;
    cast(ann, 1);
    arena.wait(950);
    assert.equal([ann.stats, ann.hp, ann.state.mp], [{ ...before, ...expected }, 10_000, 1_000]);
    arena.step();
    assert.equal(ann.stats, before);
  });
}

test("R-SKILL-12: a curse changes a monster's stats, and cuts its HP to the new maximum", () => {
  const row = {
    '+dmg_min_physical': -10,
    '%dmg_max_physical': -5,
    '%movement': -20,
    '%atk_speed': -50,
    '+def_point_physical': -4,
    '%max_hp': -2,
  };
  const { ann, monster } = duel({ 1: [CURSE, { ...LONG, ...row }] }, { monsters: [{ ...STRIKER, defence: 10 }] });
  const before = monster.stats;
  cast(ann, 1, monster);
  const expected = {
    minDamage: 90,
    maxDamage: 95,
    walkSpeed: 360,
    runSpeed: 3_080,
    attackSpeed: 30,
    defence: 6,
    maxHp: 980_000,
  };
  assert.equal([monster.stats, skillHits(ann)[0].damage, monster.hp], [{ ...before, ...expected }, 0, 980_000 - 94]);
});

test('R-SKILL-12: speeds are felt in moves and attacks', () => {
  const { arena, ann, monster } = duel({ 1: [BUFF, { ...LONG, '%movement': 50, '%atk_speed': 70 }] });
  ann.runTo(at(0, 3_000));
  arena.step();
  cast(ann, 1);
  const from = ann.position.z;
  ann.runTo(at(0, 3_000));
  arena.wait(1_000);
  assert.is(Math.round(ann.position.z - from), 900);
  ann.attack(monster);
  arena.until(() => attacksBy(ann, ann).length === 4);
  assert.equal(gapsOf(attacksBy(ann, ann).map(({ time }) => time)), [500, 500, 500]);
});

/** The roll just below `percent` gives the first outcome, and the one at it the second. */
const DEFENCES: [what: string, rows: any, percent: number, outcome: string, monster?: object][] = [
  ['evade_rate', [PASSIVE, { '+evade_rate': 30, '+dodge_rate': 60 }], 30, 'evaded'],
  [
    'dodge_rate against RangeType 1',
    [PASSIVE, { '+evade_rate': 60, '+dodge_rate': 30 }],
    30,
    'dodged',
    { isRanged: true },
  ],
  ['dodge_rate against a mage', [PASSIVE, { '+dodge_rate': 99 }], 80, 'dodged', { class: 4 }],
  ['evade_rate at its limit', [PASSIVE, { '+evade_rate': 99 }], 80, 'evaded'],
  ['physical_block', [PASSIVE, { '+physical_block': 20, skill_rate: 15 }], 20, 'blocked'],
  [
    'reflect_melee_attack 2',
    [
      { ...PASSIVE, reflect_melee_attack: 2 },
      { '+physical_block': 20, skill_rate: 15 },
    ],
    35,
    'blocked',
  ],
  ['physical_block at its limit', [PASSIVE, { '+physical_block': 99 }], 80, 'blocked'],
];
const around = (percent) => [(percent - 0.5) / 100, (percent + 0.5) / 100];
for (const [what, rows, percent, outcome, fields] of DEFENCES) {
  test(`R-SKILL-12: with ${what}, ${percent}% of attacks are ${outcome}`, () => {
    const outcomes = around(percent).map((dice) => {
      const { ann, monster } = duel({ 1: rows }, { monsters: [{ ...STRIKER, ...fields }], dice });
      return nextAttackOn(ann, monster).outcome;
    });
    assert.equal(outcomes, [outcome, 'hit']);
  });
}

test('R-SKILL-12: hit_rate adds to the chance before its limits', () => {
  // The chances without it are 90 - 7 × 5 = 55 and 90 - 7 × 15 = -15.
  for (const [level, bonus, percent] of [
    [6, 10, 65],
    [6, -10, 45],
    [6, 90, 95],
    [16, 30, 15],
  ]) {
    const outcomes = around(percent).map((dice) => {
      const { ann, monster } = duel({ 1: [PASSIVE, { '+hit_rate': bonus }] }, { monsters: [{ level }], dice });
      ann.strikeOnce(monster);
      return attacksBy(ann, ann)[0].outcome;
    });
    assert.equal(outcomes, ['hit', 'miss'], `at ${percent}%`);
  }
});

test('R-SKILL-12: toughness softens attacks too', () => {
  const { ann, monster } = duel(
    { 1: [PASSIVE, { '+physical_resistance': 30, '+def_point_physical': 10 }] },
    { monsters: [STRIKER] },
  );
  assert.is(nextAttackOn(ann, monster).damage, 63);
});

test('R-SKILL-12: skill_cast and skill_delay shorten a cast and a cooldown, to nothing at most', () => {
  for (const [own, expected] of [
    [{ '+skill_cast': 5 }, [1_377, 7_450]],
    [{ '+skill_delay': 33 }, [1_450, 4_991]],
    [{ '+skill_cast': -30, '+skill_delay': -30 }, [1_885, 9_685]],
    [{ '+skill_cast': 150, '+skill_delay': 150 }, [0, 0]],
  ] as any) {
    const { ann, monster } = duel({ 1: [HIT, { cast_time: 1_450, recast_time: 7_450 }], 2: [PASSIVE, own] });
    const { castMs, cooldownMs } = cast(ann, 1, monster).find(({ kind }) => kind === 'castBegun');
    assert.equal([castMs, cooldownMs], expected);
  }
});

test('R-SKILL-12: skill_block ignores the whole of a skill with skill_type2 1, at 80% at most', () => {
  for (const [block, type, dice, isBlocked] of [
    [30, 1, 0.295, true],
    [30, 1, 0.305, false],
    [99, 1, 0.805, false],
    [99, 2, 0, false],
  ] as any) {
    const skills = {
      1: [HIT, { ...LONG, skill_type2: type, '%movement': -5 }],
      2: [PASSIVE, { '+skill_block': block }],
    };
    const { ann, monster } = duel(skills, { monsters: [STRIKER], dice });
    castBy(monster, 1, ann);
    assert.equal(
      [skillHits(ann)[0].outcome, ann.hp, effectsOn(ann)],
      isBlocked ? ['blocked', 10_000, []] : ['hit', 9_900, [1]],
    );
  }
});

test('R-SKILL-12: criticals add up their rates and their damage, which is at least 100%', () => {
  const critical = (percent, rate) => [
    { ...PASSIVE, melee_attack: 106 },
    { critical: percent, skill_rate: rate },
  ];
  const curse = [
    { ...HIT, melee_attack: 109 },
    { ...LONG, critical: -250, skill_rate: -4 },
  ];
  for (const [dice, isCursed, expected] of [
    [0.095, false, ['critical', 300]],
    [0.105, false, ['hit', 100]],
    [0.055, true, ['critical', 100]],
    [0.065, true, ['hit', 100]],
  ] as any) {
    const skills = { 1: critical(180, 7), 2: critical(120, 3), 3: curse };
    const { ann, monster } = duel(skills, { dice, sword: { minDamage: 100, maxDamage: 100 }, growth: { str: 0 } });
    if (isCursed) castBy(monster, 3, ann);
    ann.strikeOnce(monster);
    const [{ outcome, damage }] = attacksBy(ann, ann);
    assert.equal([outcome, damage], expected);
  }
});

test('R-SKILL-12: a party skill reaches the caster and the living members within area_r', () => {
  const { arena, ann, join } = duel({
    1: [
      { ...BUFF, range: 303 },
      { ...LONG, area_r: 10, '+str': 1 },
    ],
  });
  const [near, far, dead, stranger] = [join(at(1_000)), join(at(1_001)), join(), join()];
  const party = [ann, near, far, dead];
  const members = party.map(({ entity }) => publicSheetOf(arena.world, entity));
  const news = { kind: 'party', party: { id: 1, members, sharing: { exp: 'byLevel', loot: 'inTurn' } } };
  order(arena, { kind: 'news', playerIds: party.map(({ id }) => id), news });
  order(arena, { kind: 'kill', playerId: dead.id });
  cast(ann, 1);
  assert.equal([...party, stranger].map(effectsOn), [[1], [1], [], [], []]);
});

test('R-SKILL-12: damage over time comes after each period up to the very end, and nothing reduces it', () => {
  for (const [row, times] of [
    [{}, [1_000, 2_000, 3_000]],
    [{ dot_damage_time: 1_500 }, [1_500, 3_000]],
  ] as any) {
    const { arena, ann, monster } = duel(
      {
        1: [CURSE, { duration: 3_000, dot_dmg_a: 70, dot_dmg_poison: 1, ...row }],
        2: [BUFF, { ...LONG, '+physical_resistance': 50 }],
      },
      { monsters: [{ level: 13, defence: 50, ...resisting(100) }] },
    );
    castBy(monster, 2, monster);
    cast(ann, 1, monster);
    const landedAt = arena.now;
    arena.wait(5_000);
    const ticks = ann.heard('struck').filter(({ origin }) => origin === 'status');
    assert.equal(
      ticks.map((tick) => [tick.time - landedAt, partsOf(tick)]),
      times.map((ms) => [ms, { a: 28, poison: 1 }]),
    );
  }
});

test("R-SKILL-12: a kill over time is the caster's", () => {
  const { arena, ann, monster } = duel(
    { 1: [CURSE, { ...LONG, range: 20, dot_dmg_fire: 5 }] },
    { monsters: [{ maxHp: 10, exp: 9, home: at(2_000) }] },
  );
  cast(ann, 1, monster);
  ann.stop();
  arena.wait(2_000);
  assert.equal([monster.hp, ann.state.exp, attacksBy(ann, ann)], [0, 9, []]);
});

test('R-SKILL-12: a heal gives its points and its share of the maximum, once, and no more than is missing', () => {
  const { arena, ann } = duel(
    { 1: [BUFF, { duration: 3_000, '+hp': 7, '%hp': 10, '+mp': 3, '%mp': 50 }] },
    { ann: { hp: 100, mp: 0 } },
  );
  cast(ann, 1);
  arena.wait(4_000);
  assert.equal([ann.hp, ann.state.mp], [1_107, 503]);
  cast(ann, 1);
  assert.equal([ann.hp, ann.state.mp], [2_114, 1_000]);
});

for (const [code, what, left] of [
  [2, 'hostile effects', [1, 2]],
  [16, 'all but passives', []],
  [12, 'stuns and slows', [1, 2, 3, 6]],
  [64, 'those with a state', [1, 3]],
] as const) {
  test(`R-SKILL-12: dispel_magic ${code} ends ${what}`, () => {
    const state = (spec, number) => [{ ...spec, special_status: number }, LONG];
    const { ann, join, monster } = duel({
      1: [BUFF, { ...LONG, '+str': 1 }],
      2: state(BUFF, 5),
      3: [CURSE, { ...LONG, '+str': -1 }],
      4: state(CURSE, 3),
      5: state(CURSE, 1),
      6: state(CURSE, 20),
      7: [PASSIVE, { '+def_point_physical': 7 }],
      8: [{ ...BUFF, range: 2, dispel_magic: code }, { range: 3 }],
    });
    for (const tid of [1, 2]) cast(ann, tid);
    for (const tid of [3, 4, 5, 6]) castBy(monster, tid, ann);
    cast(join(), 8, ann);
    assert.equal([effectsOn(ann), ann.stats.defence], [left, 7]);
  });
}

test('R-SKILL-12: a cure is friendly even with target 1, and ends a slow that has no state', () => {
  const { ann, join, monster } = duel({
    1: [CURSE, { ...LONG, '%movement': -20 }],
    2: [{ ...CURSE, range: 2, dispel_magic: 12 }, { range: 3 }],
  });
  castBy(monster, 1, ann);
  assert.is(ann.stats.runSpeed, 4_800);
  cast(join(), 2, ann);
  assert.is(ann.stats.runSpeed, 6_000);
});

test.run();
