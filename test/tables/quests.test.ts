import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { tableHashesOf, tablesThatDiffer } from '../../src/replay/table-marks.ts';
import { quest, stack } from '../support/quests.ts';
import { assertProblems, contentOf, lines, load } from './folders.ts';
import { saveRows } from './saving.ts';

const [TEMPLATES, GROUPS] = ['questtemplate.ini', 'questgroup.ini'];
const NPCS = {
  'npc.ini': [4, 5]
    .map((id) => lines(`[${id}]`, 'TID=500', 'Position=0,0,0', 'Function=27', `QuestGroupID=${id}`))
    .join(''),
};
const tableOf = (...rows: object[]) => {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return lines(columns.join('|'), ...rows.map((row) => columns.map((column) => row[column] ?? '').join('|')));
};
const alone = (...rows: object[]) =>
  load({ [TEMPLATES]: tableOf(...rows.map((row) => ({ Tid: 1, Self_Quest: 1, ...row }))) });

const WORLD = {
  ...NPCS,
  [TEMPLATES]: tableOf(
    { Tid: 1, Self_Quest: 1 },
    {
      Tid: 2,
      QuestName: 'Newts, again',
      Need_Level_Min: 2,
      Need_Level_Max: 999,
      Need_Race: '1;3',
      Need_Class: 0,
      Need_PreviousQuestTid: 1,
      Complete_MonsterA_Tid: 96,
      DropItemA_TID: 71,
      DropItemA_Count: 3,
      DropItemA_Property: 25,
      Complete_MonsterB_Tid: 500,
      Complete_MonsterB_Count: 4,
      DropItemB_TID: 72,
      Complete_ItemTid: 71,
      Complete_ItemCount: 3,
      Complete_Level: 5,
      Gift_Money: 60,
      Gift_Exp: 70,
      Gift_ItemA_Tid: '70;1',
      Gift_ItemA_Count: 2,
      Gift_ItemD_Tid: 72,
      SelectItem1_Tid: '71;x',
      SelectItem1_Count: 9,
      SelectItem2_Tid: 0,
      SelectItem8_Tid: 70,
    },
  ),
  [GROUPS]: lines('4|Orla|2:1|', '5|Bram|2:|2:2'),
};

test('every column of a quest is read, with its groups', () => {
  const { content, warnings, errors } = load(WORLD);
  assert.equal([warnings, errors], [[], []]);
  assert.equal(content.quests.get(1), quest(1, { name: '#1', needsNoNpc: true, givers: [4], receivers: [] }));
  assert.equal(
    content.quests.get(2),
    quest(2, {
      name: 'Newts, again',
      minLevel: 2,
      maxLevel: 999,
      races: [1, 3],
      after: [1],
      givers: [4, 5],
      receivers: [5],
      goals: [
        { kind: 'kill', monsters: [500], count: 4, counter: 1 },
        { kind: 'collect', ...stack(71, 3) },
        { kind: 'level', count: 5 },
      ],
      drops: [
        { ...stack(71, 3), monsters: [96], percent: 25 },
        { ...stack(72), monsters: [500], percent: 100 },
      ],
      reward: { gold: 60, exp: 70, items: [stack(70, 2), stack(72)] },
      choices: [stack(71, 9), stack(70)],
    }),
  );
});

test('the tables are the same from a spreadsheet, and with a header or a title over the groups', () => {
  const headed = {
    ...WORLD,
    [GROUPS]: lines('Group|NPC|Gives|Receives|Notes', '4|Orla|02:01:00||by the well') + lines('5|Bram|2|2'),
  };
  for (const files of [WORLD, headed])
    for (const habits of [
      { separator: ';', padded: true, title: 'Quests' },
      { separator: ',', bom: true, blankRows: true },
      { encoding: 'utf16le' },
    ]) {
      const saved = [TEMPLATES, GROUPS].map((name) => [
        name,
        saveRows(
          files[name].split('\r\n').map((row) => row.split('\t')),
          habits,
        ),
      ]);
      assert.equal(contentOf({ ...NPCS, ...Object.fromEntries(saved) }).quests, contentOf(WORLD).quests);
    }
});

test('a later folder replaces a quest or a group, and a recording notices either', () => {
  const marks = tableHashesOf(contentOf(WORLD));
  const [renamed, regrouped] = [
    { [TEMPLATES]: tableOf({ Tid: 1, QuestName: 'New' }) },
    { [GROUPS]: lines('5|Bram||1') },
  ].map((layer) => contentOf(WORLD, layer));
  assert.equal(
    [...renamed.quests.values()].map(({ name }) => name),
    ['New', 'Newts, again'],
  );
  assert.equal([regrouped.quests.get(2).givers, regrouped.quests.get(1).receivers], [[4], [5]]);
  for (const content of [renamed, regrouped])
    assert.equal(tablesThatDiffer(content, marks), ['questtemplate or questgroup']);
});

test('a bad value is an error with its file, line and column', () => {
  assertProblems(
    alone(
      { Gift_Money: -1 },
      {},
      { Tid: 2, Need_Level_Min: 5, Need_Level_Max: 4 },
      { Tid: 3, DropItemA_Property: 101, Gift_ItemB_Tid: 'Pin;1' },
    ).errors,
    /^questtemplate.ini:2 Gift_Money is "-1"/,
    /:3 Tid is "1": line 2 already has it/,
    /:4 Need_Level_Min is "5": it is above Need_Level_Max/,
    /:5 DropItemA_Property is "101"/,
    /:5 Gift_ItemB_Tid is "Pin;1"/,
  );
  const errorsIn = (...rows) => load({ ...WORLD, [GROUPS]: lines(...rows) }).errors;
  assertProblems(
    errorsIn('4x|Orla|1|', '5|Bram|1;2|'),
    /^questgroup.ini:1 group id is "4x"/,
    /:2 quests given is "1;2".* with : between/,
  );
  assertProblems(errorsIn('4,Orla,1,2,2'), /:1 column 5, "2", lies beyond/);
  assertProblems(errorsIn('NPC|Group', 'Orla|4'), /:2 group id is "Orla"/);
});

test('a quest with an unknown monster or item is left out, with a warning', () => {
  const { content, warnings } = alone(
    { Complete_MonsterB_Tid: 404, Complete_MonsterB_Count: 1 },
    { Tid: 2, SelectItem3_Tid: 405 },
    { Tid: 3, Complete_ItemTid: 268 },
    { Tid: 4, Need_PreviousQuestTid: 1, Complete_MonsterA_Tid: 500, DropItemA_TID: 70, DropItemA_Property: 0 },
  );
  assert.equal([...content.quests.keys()], [4]);
  assertProblems(
    warnings,
    /:2 .*monster.*: 1 \(first: quest 1, TID 404/,
    /:3 .*item.*: 2 \(first: quest 2, item 405/,
    /:5 .*never drop/,
    /:5 .*Need_PreviousQuestTid/,
  );
});

test('quests that each need the other first are pointed out, and one that only follows them is not', () => {
  const { warnings } = alone(...[2, 3, 1, 3].map((before, at) => ({ Tid: at + 1, Need_PreviousQuestTid: before })));
  assertProblems(warnings, /:2 .*leads back to them.*: 3 \(first: quest 1/);
});

test('a quest that no NPC deals with, and a listed one that does not exist, are pointed out', () => {
  const { warnings } = load({ ...WORLD, [GROUPS]: lines('4|Orla|9|', '6|Nobody|2|2') });
  assertProblems(warnings, /^questgroup.ini:1 .*quest 9/, /^questtemplate.ini:3 .* gives: 1/, /:3 .* receives: 1/);
});

test.run();
