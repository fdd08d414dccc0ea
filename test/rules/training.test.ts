import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { at, KNIGHT_TID } from '../support/arena.ts';
import { duel, HIT, idOfSkill, knowing, PASSIVE } from '../support/arena-skills.ts';

const FIRST = { require_class_knight: 1, require_level: 4, require_point: 2, skill_cost: 80, '+def_point_physical': 5 };
const NEXT = { require_level: 6, require_point: 3, skill_cost: 1, skill_upgrade_cost: 200, '+def_point_physical': 9 };
const SKILLS = {
  1: [PASSIVE, FIRST, NEXT, { ...NEXT, skill_upgrade_cost: 0 }],
  2: [PASSIVE, { ...FIRST, require_class_knight: 0, require_class_berserker: 1 }, NEXT],
  3: [PASSIVE, { ...FIRST, skill_cost: 0 }],
  4: [PASSIVE, { ...FIRST, require_level: 0, require_heroic_point: 1 }],
  5: [
    { ...PASSIVE, summons: 1 },
    { ...FIRST, '+def_point_physical': 0 },
  ],
  6: [{ ...PASSIVE, upgradable: 2 }, FIRST, NEXT],
  7: [{ ...PASSIVE, upgradable: 3 }, FIRST, NEXT],
  8: [{ ...PASSIVE, limited_max_level: 1 }, FIRST, NEXT],
  9: [HIT, { require_point: 3 }],
};
const trainer = (x, race, kind) => ({
  position: at(x),
  functions: [{ function: 25, value: 0 }],
  teaches: { race, class: kind },
});
const NPCS = {
  own: trainer(1_500, 1, 1),
  far: trainer(1_501, 1, 1),
  orcs: trainer(0, 2, 1),
  mages: trainer(0, 1, 4),
  plain: {},
};

const school = (ann) => duel(SKILLS, { npcs: Object.values(NPCS), ann: { skills: [], ...ann } });
const pointsOf = ({ arena, entity }) => arena.world.components.Skills.points[entity];
function train(player, request, npc = 'own') {
  const npcId = player.arena.npcs[Object.keys(NPCS).indexOf(npc)]?.id;
  return player.ask({ npcId, ...request }).find(({ kind }) => kind === 'trainingAnswered').outcome;
}
const learn = (player, tid, npc?) => train(player, { kind: 'learnSkill', tid }, npc);
const upgrade = (player, tid, npc?) => train(player, { kind: 'upgradeSkill', skillId: idOfSkill(player, tid) }, npc);

test('R-SKILL-2: a point a level, two from 50 to 70, less those of every level learned', () => {
  const { join } = school({});
  const points = [1, 49, 50, 70, 71].map((level) => pointsOf(join(at(0), { level, skills: [] })));
  assert.equal(points, [1, 49, 51, 91, 92]);
  assert.is(pointsOf(join(at(0), { level: 10, skills: [{ tid: 1, level: 2 }, ...knowing(9)] })), 2);
});

test('R-SKILL-3, R-SKILL-4: learning and upgrading take exactly their gold and points, and act at once', () => {
  const { ann } = school({ level: 6, gold: 280 });
  const after = (outcome) => [outcome, ann.state.gold, pointsOf(ann), ann.stats.defence, ann.state.skills];
  assert.equal(after(learn(ann, 1)), ['done', 200, 4, 5, [{ tid: 1, level: 1 }]]);
  assert.equal(after(upgrade(ann, 1)), ['done', 0, 1, 9, [{ tid: 1, level: 2 }]]);
});

// Each of the first five also fails every later check, which shows their order.
const REFUSALS: [rule: string, what: string, outcome: string, ann: object, act: (ann) => string][] = [
  [
    'R-SKILL-3',
    "another class's skill",
    'wrongClass',
    { level: 1, gold: 0, skills: knowing(2) },
    (ann) => learn(ann, 2),
  ],
  ['R-SKILL-3', 'a known skill', 'known', { level: 1, gold: 0, skills: knowing(1) }, (ann) => learn(ann, 1)],
  ['R-SKILL-3', 'a level too low', 'lowLevel', { level: 3, gold: 0, skills: knowing(9) }, (ann) => learn(ann, 1)],
  ['R-SKILL-3', 'a point too few', 'noPoints', { level: 4, gold: 0, skills: knowing(9) }, (ann) => learn(ann, 1)],
  ['R-SKILL-3', 'a coin too few', 'noGold', { gold: 79 }, (ann) => learn(ann, 1)],
  ['R-SKILL-3', 'a skill with no price', 'wrongClass', {}, (ann) => learn(ann, 3)],
  ['R-SKILL-3', 'a heroic skill', 'heroic', {}, (ann) => learn(ann, 4)],
  ['R-SKILL-3', 'a skill that would do nothing', 'failed', {}, (ann) => learn(ann, 5)],
  ['R-SKILL-3', 'an unknown skill', 'failed', {}, (ann) => learn(ann, 999)],
  ['R-SKILL-3', 'a trainer beyond 1,500', 'failed', {}, (ann) => learn(ann, 1, 'far')],
  ['R-SKILL-3', "another race's trainer", 'failed', {}, (ann) => learn(ann, 1, 'orcs')],
  ['R-SKILL-3', "another class's trainer", 'failed', {}, (ann) => learn(ann, 1, 'mages')],
  ['R-SKILL-3', 'an NPC who is no trainer', 'failed', {}, (ann) => learn(ann, 1, 'plain')],
  ['R-SKILL-4', 'a level too low', 'lowLevel', { level: 5, skills: knowing(1) }, (ann) => upgrade(ann, 1)],
  ['R-SKILL-4', 'a point too few', 'noPoints', { level: 7, skills: knowing(1, 9) }, (ann) => upgrade(ann, 1)],
  ['R-SKILL-4', 'a coin too few', 'noGold', { gold: 199, skills: knowing(1) }, (ann) => upgrade(ann, 1)],
  ['R-SKILL-4', 'a row with no upgrade cost', 'atTop', { skills: [{ tid: 1, level: 2 }] }, (ann) => upgrade(ann, 1)],
  ['R-SKILL-4', 'the last row', 'atTop', { skills: [{ tid: 7, level: 2 }] }, (ann) => upgrade(ann, 7)],
  ['R-SKILL-4', 'a skill that is not upgradable', 'atTop', { skills: knowing(6) }, (ann) => upgrade(ann, 6)],
  ['R-SKILL-4', 'limited_max_level', 'atTop', { skills: knowing(8) }, (ann) => upgrade(ann, 8)],
  ['R-SKILL-4', "another class's skill", 'failed', { skills: knowing(2) }, (ann) => upgrade(ann, 2)],
  ['R-SKILL-4', 'a skill that is not known', 'failed', { skills: knowing(9) }, (ann) => upgrade(ann, 1)],
  ['R-SKILL-4', 'a trainer beyond 1,500', 'failed', { skills: knowing(1) }, (ann) => upgrade(ann, 1, 'far')],
];
for (const [rule, what, outcome, changes, act] of REFUSALS) {
  test(`${rule}: ${what} is refused as ${outcome}, and changes nothing`, () => {
    const { ann } = school({ level: 20, gold: 1_000, ...changes });
    const before = ann.state;
    assert.is(act(ann), outcome);
    assert.equal(ann.state, before);
    if (['failed', 'atTop', 'lowLevel', 'heroic'].includes(outcome)) assert.is(ann.notices.length, 1);
  });
}

test('R-SKILL-4: upgradable 3 is as good as 1, and a request that names no trainer finds one within reach', () => {
  const { ann, join } = school({ level: 20, gold: 200, skills: knowing(7) });
  assert.is(upgrade(ann, 7, 'none'), 'done');
  assert.is(upgrade(join(at(-1), { level: 20, gold: 200, skills: knowing(7) }), 7, 'none'), 'failed');
});

test('R-SKILL-3: each class column is for one race and class', () => {
  const COLUMNS = {
    knight: 11,
    archer: 12,
    wizard: 14,
    berserker: 21,
    hunter: 22,
    sorcerer: 24,
    swashbuckler: 31,
    ranger: 32,
    elementaler: 34,
    slayer: 41,
    obiter: 42,
    scion: 43,
    summoner: 44,
  };
  const rows = Object.entries(COLUMNS).map(([name, tid]) => [
    tid,
    [HIT, { [`require_class_${name}`]: 1, skill_cost: 1 }],
  ]);
  for (const tid of Object.values(COLUMNS)) {
    const knight = { tid: KNIGHT_TID, race: Math.floor(tid / 10), class: tid % 10 };
    const { arena, join } = duel(Object.fromEntries(rows), { knight, npcs: [trainer(0, 0, 0)] });
    const pupil = join(arena.npcs[0].position, { skills: [], gold: 99 });
    assert.equal(
      Object.values(COLUMNS).filter((skill) => learn(pupil, skill) === 'done'),
      [tid],
    );
  }
});

test.run();
