import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { countSkills } from '../../src/tables/skill-counts.ts';
import { BUFF, CURSE, HIT, PASSIVE, skillsOf, skillTables } from '../support/arena-skills.ts';
import { assertProblems, contentOf, lines, load } from './folders.ts';
import { saveTables } from './saving.ts';

const [TEMPLATE, SPEC, LEVELS, EXTRAS, AI] = [
  'skilltemplate.ini',
  'skillspec.txt',
  'skillconst.txt',
  'skillconst2.txt',
  'aidatatable.txt',
];
const TRAINER = ['[1]', 'TID=500', 'Position=0,0,0', 'Function=25'];
/** In the game's own forms: a legend, a Korean first header, repeated headers and names left out. */
const FILES = {
  [TEMPLATE]: lines('0=ModuleData', '1=Name', '[1]', '0=Skill', '1=Jab', '[2]', '1=Vigour'),
  [SPEC]: lines('스킬명|attribute|upgradable|target|range|melee_attack', 'Jab|1|1|1|1304|101', 'Vigour|9|1|111|1'),
  [LEVELS]: lines(
    'name|skill_level|range|area_r|damage_a|FACTOR_POINT|max_hp|FACTOR_PERCENT|max_hp',
    'Jab|1|2|1.5|10',
    '|2|3|0|20',
    'Vigour|1|||||40||5',
  ),
  [EXTRAS]: lines('name2|skill_level2|death2', 'Jab|1|0', 'Vigour|1|3'),
  [AI]: lines(
    'TID|UseNormalAttack|HateRace|HateRacePercent|Skill1|SkillCondition|SkillCount|Skill2|SkillCondition|SkillCount|PreemptiveType|PreemptiveCondition1|PreemptiveRange|Guard|FollowerTID|FollowerNUM',
    '7|1',
    '7|0|오크|150|1;2|HP;30%;이하|횟수;2|2;1||무한;|1|타겟;LV;90;이상;금지|7|고정|500;96|3',
  ),
  'npc.ini': lines(...TRAINER, 'SkillRaceType=2', 'SkillClassType=4'),
};

test('the skill tables join by name, in hundreds of units, and a repeated header goes by its FACTOR column', () => {
  const { content, errors, warnings } = load(FILES);
  const [jab, vigour] = content.skills.values();
  assert.equal([errors, warnings], [[], []]);
  assert.equal(
    [jab.tid, jab.kind, jab.shape, jab.works, vigour.kind, vigour.works],
    [1, 'active', 'aroundTarget', 'wholly', 'passive', 'partly'],
  );
  assert.equal(
    jab.levels.map(({ range, radius, hit }) => [range, radius, hit[0].points]),
    [
      [200, 150, 10],
      [300, 0, 20],
    ],
  );
  const { points, percent } = vigour.levels[0].effect;
  assert.equal([points, percent, content.npcs[0].teaches], [{ maxHp: 40 }, { maxHp: 5 }, { race: 2, class: 4 }]);
});

test('of two AI rows with one TID the last counts, and each condition belongs to the skill before it', () => {
  const { attacks, isFixed, sight, skills, hate, followers } = contentOf(FILES).monsterAi.get(7);
  assert.equal([attacks, isFixed, sight], [false, true, { range: 700, sparesLevelsAbove: 90 }]);
  assert.equal(skills, [
    { tid: 1, level: 2, fromHealth: 0.3, usesPerLife: 2 },
    { tid: 2, level: 1, fromHealth: 1, usesPerLife: 2 ** 31 - 1 },
  ]);
  assert.equal(
    [hate.race, hate.racePercent, hate.classPercent, followers.tids, followers.count],
    [2, 150, 100, [500, 96], 3],
  );
});

const MISTAKES: [what: string, file: string, rows: string[], expected: RegExp][] = [
  ['a skill with no name', TEMPLATE, ['[1]', 'Name='], /:2 Name is empty: write the name that skillspec/],
  ['a TID used twice', TEMPLATE, ['[1]', 'Name=Jab', '[1]', 'Name=Vigour'], /:3 .*line 1 already has it/],
  ['a word for a shape', SPEC, ['name|attribute|range', 'Jab|1|cone'], /:2 range is "cone": write a whole number/],
  ['a name used twice', SPEC, ['name|attribute', 'Jab|1', 'Jab|9'], /:3 name is "Jab": line 2 already has it/],
  ['a row with no name', SPEC, ['name|attribute', '|1'], /:2 name is empty: write the skill's Name/],
  [
    'a time with a unit',
    LEVELS,
    ['name|skill_level|cast_time', 'Jab|1|2s'],
    /:2 cast_time is "2s": write a whole number from 0/,
  ],
  ['a negative cost', LEVELS, ['name|skill_level|cost_mp', 'Jab|1|-1'], /:2 cost_mp is "-1"/],
  [
    'a percent sign',
    LEVELS,
    ['name|skill_level|FACTOR_PERCENT|movement', 'Jab|1||5%'],
    /:2 %movement is "5%": write a whole number from -/,
  ],
  [
    'a stat before any FACTOR column',
    LEVELS,
    ['name|skill_level|max_hp', 'Jab|1|5'],
    /:2 max_?hp is "5": move this column to the right of FACTOR_POINT/,
  ],
  [
    'a gap in the levels',
    LEVELS,
    ['name|skill_level', 'Jab|1', '|3'],
    /:3 skill_level is "3": level 2 of "Jab" belongs here/,
  ],
  ['a first row with no name', LEVELS, ['name|skill_level', '|1'], /:2 name is empty: .*in its first row/],
  ['a missing level', EXTRAS, ['name2|skill_level2', 'Jab|'], /:2 skill_level2 is empty/],
  ['a skill with a comma', AI, ['TID|Skill1', '7|1,2'], /:2 Skill1 is "1,2".*with ; between/],
  ['a level that no packet holds', AI, ['TID|Skill1', '7|1;256'], /:2 Skill1 is "1;256": .*up to 255/],
  [
    'a condition in words',
    AI,
    ['TID|Skill1|SkillCondition', '7|1;1|when hurt'],
    /:2 Skill1Condition is "when hurt": write it like HP;50%/,
  ],
  [
    'a condition before its skill',
    AI,
    ['TID|SkillCondition|Skill1', '7||1;1'],
    /:0 SkillCondition .*move them to the right/,
  ],
  ['an unknown race', AI, ['TID|HateRace', '7|dwarf'], /:2 HateRace is "dwarf": write one of .*orc/],
  [
    'a trainer with no class',
    'npc.ini',
    [...TRAINER, 'SkillRaceType=1'],
    /:1 SkillClassType is empty: write a whole number from 0 to 127/,
  ],
  [
    'a trainer of a race in words',
    'npc.ini',
    [...TRAINER, 'SkillRaceType=orc', 'SkillClassType=1'],
    /:5 SkillRaceType is "orc"/,
  ],
];
for (const [what, file, rows, expected] of MISTAKES) {
  test(`${what} in ${file} is reported with its line and its cure`, () => {
    assertProblems(load({ ...FILES, [file]: lines(...rows) }).errors, new RegExp(`^${file}${expected.source}`));
  });
}

test('names and TIDs that join nothing are left out, with a warning', () => {
  const { content, errors, warnings } = load({ ...FILES, [SPEC]: lines('name|attribute', 'Jab|1', 'Vigor|9') });
  assert.equal([errors, [...content.skills.keys()], content.monsterAi.get(7).skills.length], [[], [1], 1]);
  assertProblems(
    warnings.toSorted((a, b) => a.file.localeCompare(b.file)),
    /^aidatatable.txt:3 .*TID 2/,
    /^skillspec.txt:3 .*not in skilltemplate.*"Vigor"/,
    /^skilltemplate.ini:\d .*not in skillspec.*"Vigour"/,
  );
});

test("a later folder replaces all of a skill's levels, its row of skillspec or an AI row, and leaves the rest", () => {
  const { skills, monsterAi } = contentOf(FILES, {
    [LEVELS]: lines('name|skill_level|damage_a', 'Jab|1|99'),
    [SPEC]: lines('name|attribute', 'Vigour|10'),
    [AI]: lines('TID', '7'),
  });
  assert.equal(
    skills.get(1).levels.map(({ range, hit }) => [range, hit[0].points]),
    [[0, 99]],
  );
  assert.equal([skills.get(1).shape, skills.get(2).kind, monsterAi.get(7).skills], ['aroundTarget', 'active', []]);
});

test('the tables are the same as a spreadsheet saves them, and with columns added at the end', () => {
  const expected = contentOf(FILES);
  for (const habits of [
    { separator: ';', decimalCommas: true, padded: true, bom: true, ending: '.csv' },
    { separator: ',', quoteAll: true, sepLine: true, encoding: 'cp949', title: 'Skills', blankRows: true },
    { encoding: 'utf16le', upperCaseHeader: true },
  ])
    assert.equal(contentOf(saveTables(FILES, habits)), expected);

  const levels = lines(
    'name|skill_level|FACTOR_PERCENT|movement|duration|velocity|summons_tid',
    'Jab|1||\u22125|900|7|0.00',
  );
  const {
    levels: [row],
    works,
  } = contentOf({ ...FILES, [LEVELS]: levels }).skills.get(1);
  assert.equal([row.durationMs, row.effect.percent, works], [900, { speed: -5 }, 'wholly']);
});

const LASTING = { duration: 1_000, '+str': 1 };
const CLASSES: [works: string, what: string, rows: any[]][] = [
  [
    'wholly',
    'a hit with columns for the client',
    [
      { ...HIT, twice_packet: 1 },
      { damage_a: 1, velocity: 9 },
    ],
  ],
  ['wholly', 'a dispel', [{ ...BUFF, dispel_magic: 2 }, {}]],
  ['partly', 'an unread column at a later level', [BUFF, LASTING, { ...LASTING, '+atk_range': 1 }]],
  ['partly', 'an unread column of skillspec', [{ ...BUFF, summons: 1 }, LASTING]],
  ['partly', 'a shape that the rules lack', [{ ...HIT, range: 701 }, { damage_a: 1 }]],
  ['partly', 'damage with no hit', [CURSE, { ...LASTING, damage_a: 1 }]],
  ['partly', 'a stat with no duration', [HIT, { '+str': 1 }]],
  ['partly', 'damage over no time', [HIT, { dot_dmg_a: 1 }]],
  ['partly', 'a stun_time with no stun', [HIT, { stun_time: 1 }]],
  ['partly', 'a hostile heal', [HIT, { '+hp': 1 }]],
  ['notAtAll', 'a state that is only shown', [{ ...BUFF, special_status: 6 }, { duration: 1 }]],
  [
    'partly',
    'that beside a stat',
    [
      { ...BUFF, special_status: 6 },
      { duration: 1, '+str': 1 },
    ],
  ],
  [
    'notAtAll',
    'a summons',
    [
      { ...BUFF, summons: 1 },
      { duration: 1, summons_tid: 9 },
    ],
  ],
  ['notAtAll', 'a passive with only unread columns', [PASSIVE, { '+atk_range': 1 }]],
];
test('a skill works wholly only if every filled column acts or is for the client', () => {
  const skills = skillsOf(Object.fromEntries(CLASSES.map(([, , rows], index) => [index + 1, rows])));
  assert.equal(
    CLASSES.map(([, what], index) => [what, skills.get(index + 1).works]),
    CLASSES.map(([works, what]) => [what, works]),
  );
});

test("the counts are of trainers' ordinary skills, and of those that spawned monsters have", () => {
  const sold = { require_class_knight: 1, skill_cost: 1 };
  const content = contentOf({
    ...skillTables({
      1: [HIT, sold],
      2: [BUFF, sold],
      3: [HIT, { ...sold, require_heroic_point: 1 }],
      4: [HIT, { death: 1 }],
      5: [HIT, {}],
    }),
    [AI]: lines('TID|Skill1', '7|4;1', '8|5;1'),
    'spawndatatable.txt': lines('Name|MobTID|TotalMobCount|MobAITID', 'a|500|1|7', 'b|500|0|8'),
    'spawninstancetable.txt': lines('Name|Position', 'a|0,0,0', 'b|0,0,0'),
  });
  assert.equal(countSkills(content), {
    players: { wholly: 1, partly: 0, notAtAll: 1 },
    monsters: { wholly: 0, partly: 1, notAtAll: 0 },
  });
});

test.run();
