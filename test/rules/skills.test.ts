import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { skillIdOf } from '../../components/skills.ts';
import { Part, SHIELD_KIND } from '../../src/tables/content.ts';
import { Arena, assertWithin, at, distance, gear, inBag, item, range, weapon, wearing } from '../support/arena.ts';
import {
  attacksBy,
  BUFF,
  CURSE,
  cast,
  castBy,
  duel,
  effectsOn,
  HIT,
  idOfSkill,
  knowing,
  order,
  outcomeOf,
  PASSIVE,
  relog,
  skillHits,
} from '../support/arena-skills.ts';

const SLASH = [HIT, { damage_a: 10, cost_mp: 30, cast_time: 1_000, recast_time: 5_000, range: 5 }];
const ARMOUR = [BUFF, { duration: 60_000, '+def_point_physical': 7 }];
const STUN = [{ ...CURSE, special_status: 1 }, { stun_time: 500 }];
const victimsOf = (player) => skillHits(player).map(({ about }) => about);
const idsOf = (things) => things.map(({ id }) => id);

test('R-SKILL-1: skills outlast a relog, and so does a cooldown', () => {
  const { arena, ann, monster } = duel({ 1: [...SLASH, SLASH[1]] }, { ann: { skills: [{ tid: 1, level: 2 }] } });
  cast(ann, 1, monster);
  const readyAt = arena.now + 5_000;
  const again = relog(ann);
  assert.equal(again.state.skills, [{ tid: 1, level: 2 }]);
  arena.stepTo(readyAt - 200);
  assert.is(outcomeOf(cast(again, 1, monster)), 'notReady');
  arena.stepTo(readyAt + 100);
  assert.is(outcomeOf(cast(again, 1, monster)), 'begun');
});

test('R-SKILL-1: a saved skill that has left the tables is kept, and cannot be cast', () => {
  const { ann, monster } = duel({ 1: SLASH }, { ann: { skills: knowing(77, 1) } });
  assert.equal([outcomeOf(cast(ann, 77, monster)), outcomeOf(cast(ann, 1, monster))], ['failed', 'begun']);
  assert.equal(relog(ann).state.skills, knowing(77, 1));
});

const own = (tid) => (ann) => idOfSkill(ann, tid);
const BAD_REQUESTS: [what: string, reason: string, given: any][] = [
  ['an unknown skill', 'failed', { skill: () => 123_456 }],
  ["another player's skill", 'failed', { skill: (_, bob) => idOfSkill(bob, 1) }],
  ['Normal Attack', 'failed', { skill: (ann) => skillIdOf(ann.id, -1) }],
  ['a passive', 'failed', { skill: own(2) }],
  ['one MP too few', 'noMp', { ann: { mp: 29 } }],
  ['no weapon', 'wrongWeapon', { ann: { items: [] } }],
  ['a dead caster', 'failed', { before: (arena, ann) => order(arena, { kind: 'kill', playerId: ann.id }) }],
  ['a stunned caster', 'failed', { before: (arena, ann) => castBy(arena.monsters[0], 3, ann) }],
  ['a cast under way', 'failed', { before: (_, ann) => cast(ann, 4) }],
  ['no target', 'badTarget', { target: () => ({ id: 0 }) }],
  ['an unknown target', 'badTarget', { target: () => ({ id: 0x5fff_0000 }) }],
  ['a player as target', 'badTarget', { target: (_, bob) => bob }],
  ['an NPC as target', 'badTarget', { target: ({ npcs }) => npcs[0] }],
  ['an animal as target', 'badTarget', { target: ({ monsters }) => monsters[1] }],
  ['a corpse as target', 'badTarget', { target: ({ monsters }, bob) => (bob.slay(monsters[2]), monsters[2]) }],
  ['a target out of sight', 'badTarget', { target: ({ monsters }) => monsters[3] }],
];
for (const [
  what,
  reason,
  { skill = own(1), target = ({ monsters }) => monsters[0], before, ann: changes },
] of BAD_REQUESTS) {
  test(`R-SKILL-5, R-SKILL-6: ${what} is refused as ${reason}, and costs nothing`, () => {
    const { arena, ann, join } = duel(
      {
        1: [{ ...HIT, requirement: 1 }, SLASH[1]],
        2: [PASSIVE, { '+str': 1 }],
        3: STUN,
        4: [BUFF, { ...ARMOUR[1], cast_time: 500 }],
      },
      { monsters: [{}, { attackable: false }, { maxHp: 1 }, { home: at(50_000) }], npcs: [{}], ann: changes },
    );
    const bob = join();
    const targetId = target(arena, bob).id;
    before?.(arena, ann);
    const { mp } = ann.state;
    assert.is(outcomeOf(ann.ask({ kind: 'cast', skillId: skill(ann, bob), targetId })), reason);
    arena.wait(2_000);
    assert.equal([ann.state.mp, ann.position, ann.hitsBy(ann), bob.heard('castRefused')], [mp, at(0), [], []]);
    assert.not(arena.world.components.Casting.readyAt[ann.entity]?.has(1));
  });
}

test('R-SKILL-5: each requirement allows its own weapons', () => {
  const TYPES = {
    5: [0],
    6: [1],
    7: [2, 3],
    8: [4, 5, 6, 7],
    9: [14],
    10: [16],
    11: [10],
    12: [11],
    13: [18],
    14: [19],
    17: [24, 25],
    18: [26, 27],
  };
  const requirements = [1, 3, 15, ...Object.keys(TYPES).map(Number)];
  const items = [
    ...range(28).map((type) => weapon(100 + type, { type })),
    gear(99, Part.leftHand, { kind: SHIELD_KIND }),
  ];
  const { join } = duel(
    Object.fromEntries(requirements.map((requirement) => [requirement, [{ ...BUFF, requirement }, ARMOUR[1]]])),
    { items, settings: { 'limits.players': 40 } },
  );
  const allowedWith = (...held) => {
    const player = join(at(0), { items: held });
    return requirements.filter((tid) => outcomeOf(cast(player, tid)) === 'begun');
  };
  for (const type of range(28)) {
    const byType = requirements.filter((requirement) => TYPES[requirement]?.includes(type));
    assert.equal(allowedWith(wearing(100 + type, Part.rightHand)), [1, ...byType], `type ${type}`);
  }
  assert.equal(allowedWith(wearing(99, Part.leftHand), inBag(100, 0)), [3]);
  assert.equal(allowedWith(wearing(108, Part.leftHand), wearing(108, Part.rightHand)), [1, 15]);
});

for (const [what, rows, reach] of [
  ["its range and the target's HitRange", [HIT, { range: 5 }], 575],
  ['the attack range, if it has none', [HIT, { damage_a: 1 }], 255],
  [
    '0.8 of the length, for a box',
    [
      { ...HIT, range: 404 },
      { range: 20, area_f1: 10, area_f2: 2 },
    ],
    800,
  ],
] as any) {
  test(`R-SKILL-6: a skill reaches as far as ${what}, and the caster runs closer from beyond`, () => {
    const { arena, ann, join, monster } = duel({ 1: rows }, { monsters: [{ home: at(reach) }] });
    assert.is(outcomeOf(cast(ann, 1, monster)), 'begun');
    for (const x of [-1, -2_000]) {
      const bob = join(at(x));
      assert.is(outcomeOf(cast(bob, 1, monster)), undefined);
      arena.until(() => bob.heard('castBegun', bob).length);
      assertWithin(distance(bob.position, monster.position), reach - 50, reach);
    }
  });
}

test('R-SKILL-6: a move cancels the approach, which has cost nothing', () => {
  const { arena, ann, monster } = duel({ 1: SLASH }, { monsters: [{ home: at(2_000) }] });
  cast(ann, 1, monster);
  ann.runTo(at(1_900));
  arena.wait(6_000);
  assert.equal([ann.heard('castBegun'), ann.state.mp, ann.position], [[], 1_000, at(1_900)]);
});

test('R-SKILL-6: a friendly skill of shape 2 or 202 can name a player in reach, and otherwise acts on its caster', () => {
  const row = { ...ARMOUR[1], range: 5 };
  for (const [shape, named, bearer] of [
    [2, 'near', 'near'],
    [202, 'near', 'near'],
    [202, 'far', 'ann'],
    [202, 'monster', 'ann'],
    [202, 'npc', 'ann'],
    [1, 'near', 'ann'],
    [201, 'near', 'ann'],
  ] as const) {
    const { arena, ann, join, monster } = duel({ 1: [{ ...BUFF, range: shape }, row] }, { npcs: [{}] });
    const all = { ann, monster, npc: arena.npcs[0], near: join(at(554)), far: join(at(555)) };
    cast(ann, 1, all[named]);
    assert.equal(
      Object.keys(all).filter((name) => effectsOn(all[name]).length),
      [bearer],
      `${shape} on ${named}`,
    );
  }
});

test('R-SKILL-7: MP and cooldown count from the beginning, and until it lands the caster neither moves nor attacks', () => {
  const { arena, ann, monster } = duel({ 1: SLASH }, { ann: { mp: 60 } });
  ann.attack(monster);
  arena.step();
  cast(ann, 1, monster);
  const begunAt = arena.now;
  assert.is(ann.state.mp, 30);
  ann.runTo(at(0, 500));
  arena.stepToJustBefore(begunAt + 1_000);
  assert.equal([ann.position, attacksBy(ann, ann).length, skillHits(ann)], [at(0), 1, []]);
  arena.step();
  assert.is(skillHits(ann).length, 1);
  arena.stepToJustBefore(begunAt + 4_950);
  assert.equal([outcomeOf(cast(ann, 1, monster)), outcomeOf(cast(ann, 1, monster))], ['notReady', 'begun']);
});

test('R-SKILL-7: a cooldown is at least the cast time', () => {
  const { ann } = duel({ 1: [BUFF, { ...ARMOUR[1], cast_time: 900, recast_time: 100 }] });
  assert.is(cast(ann, 1).find(({ kind }) => kind === 'castBegun').cooldownMs, 900);
});

for (const [what, end] of [
  ['a stun', (arena, ann) => castBy(arena.monsters[0], 2, ann)],
  ['death', (arena, ann) => order(arena, { kind: 'kill', playerId: ann.id })],
] as any) {
  test(`R-SKILL-7: ${what} loses the cast, with no refund`, () => {
    const { arena, ann, monster } = duel({ 1: SLASH, 2: STUN });
    cast(ann, 1, monster);
    end(arena, ann);
    arena.wait(2_000);
    assert.equal(
      [monster.hp, ann.state.mp, ann.heard('castRefused').map(({ reason }) => reason)],
      [1e6, 970, ['failed']],
    );
    assert.is(outcomeOf(cast(ann, 1, monster)), ann.hp > 0 ? 'notReady' : 'failed');
  });
}

test('R-SKILL-8: a target that is more than 5,000 away at the landing escapes', () => {
  for (const [x, hits] of [
    [5_200, 1],
    [5_201, 0],
  ]) {
    const { arena, ann, monster } = duel({ 1: SLASH });
    castBy(monster, 1, ann);
    ann.teleport(at(x));
    arena.wait(1_000);
    assert.is(skillHits(ann).length, hits);
  }
});

test('R-SKILL-8: the named target comes first, then those nearest to the centre, 12 or max_target_num in all', () => {
  const monsters = range(14).map((index) => ({ home: at(240 - 10 * index) }));
  for (const [row, count] of [
    [{}, 12],
    [{ max_target_num: 3 }, 3],
  ] as any) {
    const { arena, ann, monster } = duel(
      {
        1: [
          { ...HIT, range: 304 },
          { area_r: 5, ...row },
        ],
      },
      { monsters },
    );
    cast(ann, 1, monster);
    assert.equal(victimsOf(ann), idsOf([monster, ...arena.monsters.toReversed()]).slice(0, count));
  }
});

test('R-SKILL-8: an area still lands on the others when its target has died during the cast', () => {
  const { arena, ann, join, monster } = duel(
    {
      1: [
        { ...HIT, range: 1304 },
        { ...SLASH[1], area_r: 2 },
      ],
    },
    { monsters: [{ maxHp: 1 }, { home: at(350) }] },
  );
  cast(ann, 1, monster);
  join().slay(monster);
  arena.wait(1_000);
  assert.equal(victimsOf(ann), [arena.monsters[1].id]);
});

test('R-SKILL-9: a skill never misses or is critical, and keeps 5% less for each level that its target is higher, down to 20%', () => {
  const { arena, ann } = duel(
    { 1: [HIT, { damage_a: 100 }] },
    {
      monsters: [1, 3, 4, 18, 19, 50].map((level) => ({ level, dodgeRating: 1e6 })),
      ann: { level: 3 },
      sword: { minDamage: 100, maxDamage: 100 },
      growth: { str: 0 },
      dice: 0.99,
      settings: { 'combat.critical_percent': 100 },
    },
  );
  for (const monster of arena.monsters) cast(ann, 1, monster);
  assert.equal(
    skillHits(ann).map(({ damage }) => damage),
    [200, 200, 190, 50, 40, 40],
  );
});

test('R-SKILL-10: a hostile skill with no damage provokes, and its caster goes on to attack', () => {
  const { arena, ann, join, monster } = duel({ 1: [CURSE, { duration: 5_000, range: 20, '%movement': -10 }] });
  const bob = join(at(-1_800));
  cast(bob, 1, monster);
  arena.wait(600);
  assert.equal([attacksBy(monster, ann).map(({ about }) => about), attacksBy(bob, ann)], [[bob.id], []]);
  arena.until(() => attacksBy(bob, ann).length, 5_000);
});

test('R-SKILL-10: a skill kills as an attack does', () => {
  const { ann, monster } = duel({ 1: [HIT, { damage_a: 1 }] }, { monsters: [{ maxHp: 101, exp: 9 }] });
  cast(ann, 1, monster);
  assert.equal([ann.heard('died', monster).length, ann.state.exp, attacksBy(ann, ann)], [1, 9, []]);
});

test('R-SKILL-11: a passive acts unannounced while its requirement is met, and outlasts death', () => {
  const { arena, ann } = duel({ 1: [{ ...PASSIVE, requirement: 1 }, { '+def_point_physical': 7 }] });
  order(arena, { kind: 'kill', playerId: ann.id });
  ann.ask({ kind: 'resurrect' });
  assert.is(ann.stats.defence, 7);
  const itemId = ann.wornOn(Part.rightHand).liveId;
  ann.ask({ kind: 'moveItem', itemId, slot: 0 });
  assert.is(ann.stats.defence, 0);
  ann.ask({ kind: 'equip', itemId });
  assert.equal([ann.stats.defence, ann.heard('statusAdded')], [7, []]);
});

test('R-SKILL-12: an effect that the rules lack is skipped, and the rest works', () => {
  const { ann, monster } = duel({
    1: [
      { ...HIT, summons: 1 },
      { damage_a: 5, summons_tid: 9, '+atk_range': 50 },
    ],
  });
  cast(ann, 1, monster);
  assert.is(skillHits(ann)[0].damage, 105);
});

test("R-SKILL-13: a player's attack adds each element at 70%, doubled and less the resistance", () => {
  const row = { '+dmg_min_fire': 10, '+dmg_max_fire': 10, '+dmg_min_ice': 4, '+dmg_max_ice': 4 };
  for (const [dice, elements] of [
    [0.69, [0, 0, 15, 0, 0, 0, 0, 8]],
    [0.7, [0, 0, 0, 0, 0, 0, 0, 0]],
  ] as any) {
    const { ann, monster } = duel(
      { 1: [PASSIVE, row], 2: [BUFF, { duration: 9_000, '+def_point_fire': 25 }] },
      { dice },
    );
    castBy(monster, 2, monster);
    ann.strikeOnce(monster);
    assert.equal(attacksBy(ann, ann)[0].parts.slice(1), elements);
  }
});

test("R-SKILL-13: a monster's chance is 80% plus its lead in levels, and at least 60%", () => {
  for (const [level, own, percent] of [
    [6, 1, 85],
    [1, 11, 70],
    [1, 41, 60],
  ]) {
    const fire = [percent - 1, percent].map((roll) => {
      const { arena, ann, monster } = duel(
        { 1: [BUFF, { duration: 9_000, '+dmg_min_fire': 10, '+dmg_max_fire': 10, '+hit_rate': 100 }] },
        { monsters: [{ level }], ann: { level: own } },
      );
      castBy(monster, 1, monster);
      ann.strikeOnce(monster);
      arena.loadDice(roll / 100 + 0.001);
      arena.wait(3_000);
      return attacksBy(monster, ann).at(-1).damage;
    });
    assert.equal(fire, [20, 0], `at ${percent}%`);
  }
});

test('R-SKILL-14: the bar keeps TIDs, holds a thing once in a row, and outlasts a relog', () => {
  const { ann } = duel({ 5: ARMOUR }, { items: [item(70)], ann: { items: [inBag(70, 0)] } });
  const place = (index, holds?, id = 0) => ann.ask({ kind: 'setShortcuts', slot: { index, holds, id }, options: {} });
  for (const index of [1, 9, 10]) place(index, 'skill', idOfSkill(ann, 5));
  place(49, 'item', ann.inSlot(0).liveId);
  place(0);
  ann.ask({ kind: 'setShortcuts', options: { hpPercent: 0, mpPotionTid: 70 } });
  assert.equal(relog(ann).state.shortcuts, {
    slots: [
      { index: 9, holds: 'skill', tid: 5 },
      { index: 10, holds: 'skill', tid: 5 },
      { index: 49, holds: 'item', tid: 70 },
    ],
    hpPotionTid: 190,
    mpPotionTid: 70,
    hpPercent: 0,
    mpPercent: 50,
    showsHelmet: true,
  });
});

test("R-SKILL-14: a slot beyond the bar, another's skill or item, or an impossible percent changes nothing", () => {
  const { ann, join } = duel({ 5: ARMOUR });
  const bob = join();
  for (const request of [
    { slot: { index: 50, holds: 'skill', id: idOfSkill(ann, 5) } },
    { slot: { index: -1, holds: 'skill', id: idOfSkill(ann, 5) } },
    { slot: { index: 1, holds: 'skill', id: idOfSkill(bob, 5) } },
    { slot: { index: 1, holds: 'item', id: bob.items[0].liveId } },
    { options: { hpPercent: 101 } },
    { options: { mpPercent: -1 } },
  ])
    ann.ask({ kind: 'setShortcuts', options: {}, ...request });
  assert.is(ann.state.shortcuts, undefined);
});

test('R-SPAWN-3: a spawn point at height 0 takes that of the nearest point or NPC that has one', () => {
  const homes = [at(0), at(1_000, 0, 70), at(900, 5_000), at(-300, 9_000, 20), at(-3_000)];
  const npcs = [{ position: at(-2_000, 0, -45) }, { position: at(10) }];
  const arena = new Arena({ monsters: homes.map((home) => ({ home })), npcs });
  assert.equal(
    arena.monsters.map(({ position }) => position.y),
    [70, 70, 20, 20, -45],
  );
});

test.run();
